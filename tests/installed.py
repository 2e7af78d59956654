"""What the tests of the installers share: a desktop to click on, and what she does in the installed app."""

import shutil
import socket
import subprocess
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd
from playwright.sync_api import expect

from driving import PATIENCE, go_to, idle, press, upload, visit
from safecity.paths import app_root, asset

PASSPHRASE = "four quiet harbour lamps"
STORY = "A man groped me on the crowded bus near Zanzibar Lane."


def built(ending):
    return app_root() / "dist" / f"SafeCity-Explorer-{version('safecity-explorer')}-{ending}"


def until(look, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def answers(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) == 0


@dataclass
class Desktop:
    """A screen, and a browser that only notes what it is asked to open. Nothing else is on the path."""

    folder: Path
    display: str

    def __post_init__(self):
        (programs := self.folder / "programs").mkdir()
        (self.folder / "opened.txt").touch()
        (programs / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self.folder}/opened.txt"\n')
        (programs / "xdg-open").chmod(0o755)
        (home := self.folder / "आशा Devi").mkdir()
        self.variables = {"HOME": str(home), "PATH": str(programs), "DISPLAY": self.display, "LANG": "C.UTF-8"}

    @property
    def opened(self):
        return (self.folder / "opened.txt").read_text().splitlines()

    def click(self, *command, **variables):
        """Start a program, and give the address that the browser is then asked for."""
        before = len(self.opened)
        subprocess.Popen(command, env=self.variables | variables, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return lambda: until(lambda: self.opened[before:])[0].rstrip("/")

    def windows(self, name="^SafeCity Explorer$"):
        command = [shutil.which("xdotool"), "search", "--onlyvisible", "--name", name]
        return subprocess.run(command, env=self.variables, capture_output=True, text=True).stdout.split()


def do_a_weeks_work(page, address, folder):
    """Upload a workbook, keep it, see the Map, explain a story and download a brief."""
    pd.read_csv(asset("sample.csv")).head(200).to_excel(workbook := folder / "survey.xlsx", index=False)
    upload(visit(page, address, "your_data"), workbook.name, workbook.read_bytes())
    expect(page.locator(".sc-lead")).to_contain_text("200 read")
    press(page, "Keep on this computer")
    for label in ("four unrelated words", "Type it again"):
        page.get_by_label(label).first.fill(PASSPHRASE)
    page.get_by_role("button", name="Lock with this passphrase").click()
    expect(page.get_by_role("combobox", name="Dataset")).to_have_value("survey (kept)")

    expect(go_to(idle(page), "Map").get_by_role("radiogroup", name="Places")).to_contain_text("Harbour Junction")
    expect(page.frame_locator("iframe").first.locator(".leaflet-container")).to_be_visible()
    page.screenshot(path=folder / "map.png")

    explain_a_story(page)
    page.screenshot(path=folder / "classify.png")

    press(press(go_to(page, "Brief"), "Tick them all"), "Print only the ticked")
    press(page, "Finish, to print")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the brief").first.click()
    assert "Harbour Junction" in download.value.path().read_text("utf-8")


def explain_a_story(page):
    go_to(page, "Classify").get_by_role("textbox").first.fill(STORY)
    page.keyboard.press("Control+Enter")
    expect(idle(page).locator(".sc-lead").first).to_contain_text("roping")
    expect(page.locator(".sc-highlight")).to_have_text([STORY, STORY])


def see_every_page(page):
    for title in page.get_by_test_id("stSidebarNavLink").all_inner_texts():
        assert go_to(page, title).get_by_role("alert").count() == 0, title


def quit_the_app(page):
    press(page, "Quit", exact=True).get_by_role("button", name="Quit now").click()
    expect(page.get_by_role("heading", name="has stopped")).to_be_visible()


def find_the_dataset(page, address):
    visit(page, address, "your_data").get_by_label("or recovery key").first.fill(PASSPHRASE)
    expect(press(page, "Unlock").get_by_role("combobox", name="Dataset")).to_have_value("survey (kept)")


def holds_no_story(log):
    words = log.read_text("utf-8")
    return "Starting version" in words and not any(
        story in words for story in (STORY, *pd.read_csv(asset("sample.csv"))["text"])
    )
