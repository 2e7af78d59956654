"""The app in Chromium against an empty Streamlit app: starting, and answering a click."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

from safecity.corpus.files import require_corpus
from safecity.errors import SafeCityError
from safecity.models.registry import load_model
from safecity.models.scoring import score
from safecity.reports import columns as col
from safecity.research.bench.base import Row, slower, timed
from safecity.research.bench.growth import invented_reports
from safecity.research.bench.serving import HOME_SCRIPT, find_chromium, run_command, server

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
_LONG_STORIES, _PARTS_OF_A_STORY = 2000, 6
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
            floor = np.percentile([_lap(page, page.get_by_text("Again").click) for _ in range(20)], 95)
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
            laps = _tour(page)
        for kind, times in laps.items():
            slow = np.percentile(times, 95)
            yield Row(
                f"{kind}, 95th percentile of {len(times)}", f"{slow:.2f} s", f"{floor:.2f} s", f"{slow - floor:+.2f} s"
            )

        apps: list[tuple[Path, dict[str, str]]] = [(empty, {}), (HOME_SCRIPT, {}), (HOME_SCRIPT, corpus)]
        peer, *ours = np.median([[_start(browser, home, *app) for app in apps] for _ in range(repeats)], axis=0)
        for dataset, seconds in zip(("the sample", "the corpus, already scored"), ours, strict=True):
            yield slower(f"Start to a usable Home on {dataset}", seconds, peer)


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


def _start(browser: Browser, home: Path, script: Path, environment: dict[str, str]) -> float:
    """From the command to the page's finding on screen."""
    began = time.perf_counter()
    with server(home, command=run_command(script), **environment) as address:
        page = _opened(browser, address)
        seconds = time.perf_counter() - began
        page.close()
    return seconds


def _after_upload(browser: Browser, scratch: Path) -> Iterator[Row]:
    """From choosing a long file to the pages that draw from its tags, against scoring it with nothing else to do."""
    reports, file = invented_reports(_LONG_STORIES, _LONG_STORIES), scratch / "long.csv"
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


def _tour(page: Page) -> dict[str, list[float]]:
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
    return {"A page change on the corpus": moves, "A filter on the corpus": filters}


def _choose(page: Page, label: str, nth: int) -> float:
    page.get_by_role("combobox", name=label).first.click()
    seconds = _lap(page, page.get_by_role("option").nth(nth).click)
    page.keyboard.press("Escape")
    return seconds
