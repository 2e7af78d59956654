"""The Linux archive, with no Python on the path."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import installed
from installed import answers, built, until


def test_install_work_quit_upgrade_idle_and_fail(desktop, page):
    home = Path(desktop.variables["HOME"])
    subprocess.run(["tar", "-xf", built("Linux.tar.gz"), "-C", home], check=True)
    (installer,) = (unpacked := home / "SafeCity Explorer").glob("[!.]*")
    opened = desktop.click(installer)
    until(desktop.windows)
    address = opened()
    entry = (home / ".local/share/applications/safecity-explorer.desktop").read_text()
    icon = shlex.split(re.search("^Exec=(.*)", entry, re.M)[1])
    assert Path(re.search("^Icon=(.*)", entry, re.M)[1]).exists()
    assert desktop.click(*icon)() == address
    installed.do_a_weeks_work(page, address, desktop.folder)
    installed.see_every_page(page)

    program, log = home / ".local/share/safecity-explorer", home / ".local/share/safecity/launcher/log.txt"
    (left_over := program / "left_over").touch()
    address = desktop.click(installer)()
    assert not left_over.exists()
    shutil.rmtree(unpacked)
    installed.find_the_dataset(page, address)
    installed.quit_the_app(page)
    until(lambda: not answers(address))

    address = desktop.click(*icon, SAFECITY_IDLE_MINUTES="0.05")()
    until(lambda: not answers(address), 30)

    next(program.rglob("onnxruntime_pybind11_state*")).unlink()
    desktop.click(*icon)
    until(lambda: "before it was ready" in log.read_text() and desktop.windows())
    assert "onnxruntime_pybind11_state" in log.read_text()
    assert installed.holds_no_story(log)
