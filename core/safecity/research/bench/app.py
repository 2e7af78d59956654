"""The app in Chromium against an empty Streamlit app: starting, and answering a click."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from safecity.corpus.files import require_corpus
from safecity.corpus.join import read_corpus
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import selection_table, to_csv
from safecity.models.registry import load_model
from safecity.models.scoring import score
from safecity.reports import columns as col
from safecity.research.bench.growth import invented_reports
from safecity.research.bench.serving import HOME_SCRIPT, find_chromium, run_command, server
from safecity.research.bench.timing import Row, slower, timed

_EMPTY_APP = 'import streamlit as st\nst.html("<p class=sc-lead>Empty</p>")\nst.button("Again")\n'
_AT_REST = "[data-testid=stApp][data-test-script-state=notRunning]:not(:has([data-testid=stProgress]))"
# The page notes the last click and the server's last message itself, which leaves out the driver's own delays.
_STOPWATCH = """
addEventListener("pointerdown", () => (window.clicked = performance.now()), true);
window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", () => (window.answered = performance.now()));
  }
};
"""
_QUIET = "answered > (window.clicked ?? 0) && performance.now() - answered > 500"
_TYPING_MS = 8000
"""While a person would type her story, the page loads torch."""
_LONG_STORIES = 2000
_PARTS_OF_A_STORY = 6
_SMALL_FILE = 2000
_DASHBOARD = [sys.executable, "-m", "safecity", "dashboard"]
_FILTERED_PAGES = ("Home", "Map", "Patterns", "Themes", "Stories", "Brief", "Words")


def measure(repeats: int = 3) -> Iterator[Row]:
    """Time the app's start, an upload, page changes and filters."""
    corpus = {"SAFECITY_CORPUS": str(require_corpus().resolve())}
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        home, empty = Path(scratch) / "home", Path(scratch) / "empty.py"
        empty.write_text(_EMPTY_APP)
        shutil.copytree(HOME_SCRIPT.parent / ".streamlit", empty.parent / ".streamlit")
        with server(home, command=run_command(empty)) as address:
            page = _opened(browser, address)
            floor = float(np.percentile([_lap(page, page.get_by_text("Again").click) for _ in range(20)], 95))
        yield from _after_upload(browser, Path(scratch))
        with server(home, command=(), **corpus) as address:
            page = _opened(browser, address)
            began = time.perf_counter()
            _rest(page)
            scoring = time.perf_counter() - began
            for title in ("Themes", "Words"):
                seconds = _lap(page, page.get_by_test_id("stSidebarNavLink").get_by_text(title, exact=True).click)
                yield slower(f"{title}, first opened on the scored corpus, against scoring it", seconds, scoring)
            story = _first_explanations(page)
            yield Row("From a story to its LIME and saliency on screen, slowest of 3", f"{story:.2f} s")
            yield from _tour(page, "the corpus", floor)
        yield from _on_a_small_file(browser, Path(scratch), floor)

        starts = {
            f"Start to a usable Home on {dataset}, by `{name}`": (command, environment)
            for name, command in (("safecity dashboard", _DASHBOARD), ("streamlit run", run_command()))
            for dataset, environment in (("the sample", {}), ("the scored corpus", corpus))
        }
        apps = [(run_command(empty), {}), *starts.values()]
        peer, *ours = np.median([[_start(browser, home, *app) for app in apps] for _ in range(repeats)], axis=0)
        for title, seconds in zip(starts, ours, strict=True):
            yield slower(title, seconds, peer)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Start a browser to drive."""
    if not (path := find_chromium()):
        raise SafeCityError("Measuring the app needs Chromium; put it on PATH, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


def _opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1400, "height": 1200})
    page.set_default_timeout(240_000)
    page.add_init_script(_STOPWATCH)
    page.goto(address)
    page.locator(".sc-lead").first.wait_for()
    return page


def _start(browser: Browser, home: Path, command: list[str], environment: dict[str, str]) -> float:
    """From the command to the page's finding on screen."""
    began = time.perf_counter()
    with server(home, command=command, **environment) as address:
        page = _opened(browser, address)
        seconds = time.perf_counter() - began
        page.close()
    return seconds


def _after_upload(browser: Browser, scratch: Path) -> Iterator[Row]:
    """From choosing a long file to the pages that draw from its tags, against scoring it with nothing else to do."""
    reports = invented_reports(_LONG_STORIES, _LONG_STORIES)
    file = scratch / "long.csv"
    parts = [reports[col.TEXT].sample(frac=1, random_state=seed).to_numpy(object) for seed in range(_PARTS_OF_A_STORY)]
    stories = list(map(" ".join, zip(*parts, strict=True)))
    reports[col.TEXT] = stories
    reports[col.TAGS] = np.resize(["Staring", "Comments", "Groping", "Stalking", "Staring, Comments"], len(stories))
    reports.to_csv(file, index=False)
    with server(scratch / "upload") as address:
        page = _opened(browser, address)
        link = page.get_by_test_id("stSidebarNavLink").get_by_text
        _rest(page)
        _lap(page, link("Your data", exact=True).click)
        began = time.perf_counter()
        page.locator("input[type=file]").first.set_input_files(file)
        page.get_by_text("long.csv is open on every page").wait_for()
        link("Stories", exact=True).click()
        page.get_by_text("Tick all that this story describes").wait_for()
        to_stories = time.perf_counter() - began
        link("Brief", exact=True).click()
        page.frame_locator(".st-key-brief-preview iframe").locator("h1").wait_for()
        to_preview = time.perf_counter() - began
        page.close()
    model = load_model()
    scoring, _ = timed(lambda: score(stories, model))
    words = np.median([len(story.split()) for story in stories])
    title = f"{len(stories):,} tagged stories of {words:.0f} words, from upload to Stories, against scoring them"
    yield slower(title, to_stories, scoring)
    yield slower("The same, and on to the brief's preview", to_preview, scoring)


def _on_a_small_file(browser: Browser, scratch: Path, floor: float) -> Iterator[Row]:
    """The same tour, on a file of some of the corpus's reports."""
    file = scratch / "small.csv"
    file.write_bytes(to_csv(selection_table(read_corpus().sample(_SMALL_FILE, random_state=0))))
    with server(scratch / "small", command=[*_DASHBOARD, str(file)]) as address:
        yield from _tour(_opened(browser, address), f"{_SMALL_FILE:,} reports", floor)


def _rest(page: Page) -> None:
    page.wait_for_function(f"{_QUIET} && document.querySelector('{_AT_REST}')", polling=100)


def _lap(page: Page, click: Callable[[], None]) -> float:
    """From a click to the last message of the runs that it starts."""
    click()
    _rest(page)
    return float(page.evaluate("answered - clicked")) / 1000


def _first_explanations(page: Page) -> float:
    """The longest wait for an example on the Classify page, once that has loaded its model."""
    page.get_by_test_id("stSidebarNavLink").get_by_text("Classify", exact=True).click()
    _rest(page)
    page.wait_for_timeout(_TYPING_MS)
    return max(_lap(page, page.get_by_text(title).click) for title in ("On a bus", "At a college gate", "A dark lane"))


def _tour(page: Page, dataset: str, floor: float) -> Iterator[Row]:
    """Visit every page once, so that its one-off work is done; then time each page, and a new filter on each."""
    links = page.get_by_test_id("stSidebarNavLink")
    first, *others = [title.strip() for title in links.all_inner_texts()]
    _rest(page)
    moves: list[float] = []
    filters: list[float] = []
    for turn in range(3):
        for title in (*others, first):
            seconds = _lap(page, links.get_by_text(title, exact=True).click)
            moves += [seconds] if turn else []
            if turn and title in _FILTERED_PAGES:
                nth = 1 + len(filters) // 2 % 4
                if turn == 1:
                    filters += [_choose(page, "City", nth), _choose(page, "City", 0)]
                else:
                    filters.append(_choose(page, "Category", nth))
                    filters.append(_lap(page, page.get_by_role("button", name="Clear filters").click))
    page.close()
    for kind, times in (("A page change", moves), ("A filter", filters)):
        title = f"{kind} on {dataset}, 95th percentile of {len(times)}"
        slow = np.percentile(times, 95)
        yield Row(title, f"{slow:.2f} s", f"{floor:.2f} s", f"{slow - floor:+.2f} s")


def _choose(page: Page, label: str, nth: int) -> float:
    page.get_by_role("combobox", name=label).first.click()
    seconds = _lap(page, page.get_by_role("option").nth(nth).click)
    page.keyboard.press("Escape")
    return seconds
