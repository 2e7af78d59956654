"""Tests of what `make installers` has put in dist/. `make test-installers` runs them with no network."""

import subprocess
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import sync_playwright

from driving import PATIENCE
from installed import Desktop
from safecity.research.bench.serving import find_chromium


@pytest.fixture
def desktop(tmp_path):
    assert [name for name, card in psutil.net_if_stats().items() if card.isup] == ["lo"], "use `make test-installers`"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        desktop = Desktop(tmp_path, f":{screen.stdout.readline().strip()}")
        yield desktop
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("HOME") == desktop.variables["HOME"]:
                    process.kill()
        screen.terminate()


@pytest.fixture
def page(tmp_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
        context = browser.new_context(viewport={"width": 1400, "height": 1200})
        context.set_default_timeout(PATIENCE * 1000)
        yield (page := context.new_page())
        page.screenshot(path=tmp_path / "last.png")
