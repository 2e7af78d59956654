import errno
import os
import sys

import pytest

from safecity.errors import SafeCityError
from safecity.paths import atomic_write, windows_home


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


STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
INSTALLED = r"C:\Users\Asha\AppData\Local\Programs\SafeCity\app"
USUAL = "AppData/Local/safecity"
IN_THE_STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/safecity"


@pytest.mark.parametrize(
    ("python", "kept_in", "found_in"),
    [
        (INSTALLED, None, USUAL),
        (INSTALLED, USUAL, USUAL),
        (INSTALLED, IN_THE_STORE, ".safecity"),
        (INSTALLED, ".safecity", ".safecity"),
        (STORE, None, ".safecity"),
        (STORE, USUAL, USUAL),
        (STORE, IN_THE_STORE, ".safecity"),
    ],
)
def test_on_windows_kept_work_is_found_and_never_left_in_the_stores_python(tmp_path, python, kept_in, found_in):
    if kept_in:
        (tmp_path / kept_in).mkdir(parents=True)
        (tmp_path / kept_in / "locked.sqlite").touch()
    for _ in range(2):
        assert windows_home(tmp_path / USUAL, tmp_path, python) == tmp_path / found_in
    assert (tmp_path / found_in / "locked.sqlite").exists() == bool(kept_in)


def test_stray_files_in_the_stores_python_do_not_hide_work_that_another_python_kept(tmp_path):
    for folder, name in ((USUAL, "locked.sqlite"), (IN_THE_STORE, "language")):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / name).touch()
    assert windows_home(tmp_path / USUAL, tmp_path, STORE) == tmp_path / USUAL
