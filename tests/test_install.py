import runpy
import sys

import pytest

from safecity.paths import app_root

INSTALL = runpy.run_path(str(app_root() / "install.py"))


@pytest.mark.parametrize(
    ("computer", "obstacle"),
    [
        (((3, 11), "Linux", "x86_64", ""), ""),
        (((3, 14), "Windows", "AMD64", ""), ""),
        (((3, 13), "Darwin", "arm64", "26.1"), ""),
        (((3, 9), "Darwin", "arm64", "15.0"), "this is Python 3.9"),
        (((3, 15), "Linux", "x86_64", ""), "this is Python 3.15"),
        (((3, 12), "Darwin", "x86_64", "15.0"), "this Python is for Intel Macs"),
        (((3, 12), "Darwin", "arm64", "13.6"), "this is macOS 13.6"),
        (((3, 12), "Linux", "armv7l", ""), "this is Linux on armv7l"),
    ],
)
def test_a_computer_that_cannot_install_is_told_why(computer, obstacle):
    assert INSTALL["obstacle"](*computer) == obstacle


def test_a_steps_output_is_shown_only_if_it_fails(capsys):
    INSTALL["require"]("A step", sys.executable, "-c", "print('Collecting noise')")
    assert capsys.readouterr().out == "A step\n"
    with pytest.raises(SystemExit, match="No space left"):
        INSTALL["require"]("A step", sys.executable, "-c", "raise OSError('No space left')")
