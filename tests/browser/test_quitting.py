"""The app as its icon starts it: Quit, the page that stands afterwards, and stopping when no tab is left."""

import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from driving import visit
from installed import quit_the_app, until
from safecity.desktop import launcher, running


@contextmanager
def from_the_icon():
    process = launcher._start(Path(sys.executable))
    try:
        yield process, until(lambda: running.address() or process.poll() is not None)
    finally:
        process.kill()
        process.wait()


def test_quit_clears_every_tab_and_ends_the_app(page):
    with from_the_icon() as (process, address):
        other = visit(page.context.new_page(), address)
        quit_the_app(visit(page, address))
        expect(other.locator("body")).to_have_text(page.locator("body").text_content())
        assert process.wait(30) == 0
    assert not running.is_alive()


def test_an_open_tab_keeps_it_running_and_is_covered_when_it_stops(page, monkeypatch):
    monkeypatch.setenv("SAFECITY_IDLE_MINUTES", "0.1")
    with from_the_icon() as (_, address):
        visit(page, address).wait_for_timeout(8000)
        assert running.address() == address
        assert running.stop()
        expect(page.get_by_role("heading", name="has stopped")).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_be_hidden()


def test_it_stops_when_no_tab_is_open(monkeypatch):
    monkeypatch.setenv("SAFECITY_IDLE_MINUTES", "0.02")
    with from_the_icon() as (process, _):
        assert process.wait(60) == 0
