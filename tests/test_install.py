import os
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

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


def test_on_windows_a_deep_folder_gets_a_short_environment_that_activate_leads_to(tmp_path):
    shallow, deep = Path("C:/", "p" * 64, ".venv"), tmp_path / ("p" * 68) / ".venv"
    assert INSTALL["windows_venv"](shallow, tmp_path) == shallow
    short = INSTALL["windows_venv"](deep, tmp_path)
    assert short.parent == tmp_path
    for script in ("activate.bat", "Activate.ps1"):
        assert rf"\{short.name}\Scripts\{script}" in (deep / "Scripts" / script).read_text()


@pytest.mark.skipif(not (app_root() / ".git").exists(), reason="needs a Git checkout")
def test_git_on_windows_leaves_a_models_files_as_they_are():
    settings = "checkpoints/encoder/settings.json"
    command = ["git", "-c", "core.autocrlf=true", "cat-file", "--filters", f"HEAD:{settings}"]
    assert b"\r" not in subprocess.check_output(command, cwd=app_root())


def test_a_command_writes_utf8_whatever_the_code_page():
    command = [sys.executable, "-m", "safecity", "hotspots", "रिपोर्ट.csv"]
    said = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert "रिपोर्ट.csv" in said.stderr.decode()


def test_the_installers_pin_every_dependency_at_a_version_that_the_project_accepts():
    pins = dict(re.findall(r"^(\S+)==(\S+)", (app_root() / ".ci/installers/pypi.txt").read_text(), re.M))
    for each in map(Requirement, tomllib.loads((app_root() / "pyproject.toml").read_text())["project"]["dependencies"]):
        assert pins[each.name] in each.specifier
