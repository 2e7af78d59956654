import errno
import os
import sys

import pytest

from safecity.errors import SafeCityError
from safecity.paths import atomic_write


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and pipes")
def test_a_link_is_followed_and_a_pipe_is_not_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with atomic_write(tmp_path / "link") as scratch:
        scratch.write_text("new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "new"

    os.mkfifo(tmp_path / "pipe")
    with atomic_write(tmp_path / "pipe") as scratch:
        assert scratch.is_fifo()
    assert (tmp_path / "pipe").is_fifo()


def test_a_full_disk_names_the_users_file_and_leaves_it_whole(tmp_path):
    (target := tmp_path / "ours.csv").write_text("old")
    with pytest.raises(SafeCityError, match=r"ours\.csv could not be written \(No space"), atomic_write(target):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
