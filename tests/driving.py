"""Running the app for tests: in-process with AppTest, and as a real server seen through Chromium."""

import json
import re
import threading
from functools import cache
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest, local_script_runner

from safecity.hosting import is_shared
from safecity.paths import app_root
from safecity.reports.table import new_table
from safecity.research.bench.serving import HOME_SCRIPT
from safecity.workspace.jobs import THREAD_NAME
from safecity.workspace.session import Session
from safecity.workspace.shelf import SHELF
from safecity.workspace.uploads import Upload
from ui.failures import UNEXPECTED

PAGES = sorted(path.stem for path in (app_root() / "pages").glob("*.py"))
PATIENCE = 240
_SCROLL_TO = """box => new Promise(done => {
    box.scrollIntoView({block: "center", behavior: "instant"});
    requestAnimationFrame(() => requestAnimationFrame(done));
})"""


def run_page(name, app=None, *, reports=None, story=None, choices=None):
    """Open a page, and rerun it as a browser would until its background work has ended.

    `reports` are opened as an upload, `story` is typed, and `choices` are made, by their names.
    """
    if app is None:
        app = AppTest.from_file(str(HOME_SCRIPT), default_timeout=PATIENCE)
        app._bidi_component_manager = _components()
        app.session_state["session"] = Session(SHELF, shared=is_shared("127.0.0.1"))
    session = app.session_state["session"]
    if reports is not None:
        session.open_upload(reports if isinstance(reports, Upload) else uploaded(reports))
    if story:
        session.notebook.tell(story)
    session.desk.choices.update(choices or {})
    session.choices.update(choices or {})
    return settled(app.switch_page(f"../pages/{name}.py"))


@cache
def _components():
    """One registry, as a server has. Each AppTest would make its own, by searching every installed package."""
    return BidiComponentManager()


def _wait_for_run(runner, timeout):
    """AppTest's own wait looks every millisecond, and takes a quarter of the run's time."""
    runner._script_thread.join(timeout)
    if not runner.script_stopped():
        runner.request_stop()
        pytest.fail("The page was never drawn to its end.")


def settled(element):
    app = element.run()
    while app.get("progress"):
        for thread in threading.enumerate():
            if thread.name == THREAD_NAME:
                thread.join()
        app.run()
    assert not app.exception, app.exception[0].stack_trace
    assert UNEXPECTED not in said(app), "see the captured log"
    return app


def said(app):
    """All the sentences on a page."""
    html = [unescape(element.proto.body) for element in app.get("html")]
    return "\n".join([*html, *(element.value for element in [*app.markdown, *app.caption])])


def listed(app, label=""):
    """The titles, details and figures of the first list whose label holds `label`."""
    lists = (json.loads(element.proto.json or "{}") for element in app.get("bidi_component"))
    items = next(each["items"] for each in lists if "items" in each and label in each["label"])
    return pd.DataFrame(items, columns=["value", "title", "detail", "figure"])


def uploaded(reports):
    """An upload that several tests can open, so that its stories are read once."""
    return Upload.of("ours", new_table(reports))


def labelled(elements, label):
    return next(element for element in elements if label_of(element).startswith(label))


def label_of(element):
    """A widget's label as it is shown."""
    return re.sub(r"\\(.)", r"\1", element.label)


def idle(page):
    """Wait until the app has answered all that was done to it, and check that nothing went wrong."""
    try:
        page.wait_for_function("atRest()")
    except BrowserTimeout:
        pytest.fail(f"The app is still busy with {page.evaluate('busyWith()')}.")
    assert page.get_by_test_id("stException").or_(page.get_by_text(UNEXPECTED)).count() == 0
    return page


def begin_visit(page, address, name=""):
    """Load a page by its link, without waiting for it to be drawn."""
    page.add_init_script(path=Path(__file__).with_name("at_rest.js"))
    page.goto(f"{address}/{'' if name == 'home' else name}")
    return page


def visit(page, address, name=""):
    """Load a page by its link."""
    expect(begin_visit(page, address, name).get_by_role("heading", level=1)).to_be_visible()
    return idle(page)


def go_to(page, title):
    """Move to a page through the navigation, which keeps the session."""
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title, exact=True).click()
    return idle(page)


def reload(page):
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    return idle(page)


def press(page, button, **options):
    page.get_by_role("button", name=button, **options).first.click()
    return idle(page)


def choose(page, label, option, typed=""):
    box = page.get_by_role("combobox", name=label)
    # Scrolling closes the list, so it must be over before the click.
    box.evaluate(_SCROLL_TO)
    box.click()
    if typed:
        box.fill(typed)
    page.get_by_role("option", name=option).first.click()
    # A list of several choices stays open. In a closed box, Escape would take the choice back.
    if idle(page).locator("[role=combobox][aria-expanded=true]").count():
        page.keyboard.press("Escape")
    return page


def printed(page, button):
    """Press a print button, and give the text that went to the printer."""
    page.evaluate("window.printed = null")
    page.get_by_role("button", name=button).click()
    return page.wait_for_function("window.printed").json_value()


def upload(page, name, content):
    box = page.get_by_test_id("stMain").locator("input[type=file]").first
    with page.expect_request("**/upload_file/**"):
        box.set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
    return idle(page)


expect.set_options(timeout=PATIENCE * 1000)
local_script_runner.require_widgets_deltas = _wait_for_run
