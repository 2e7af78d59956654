import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import psutil
import pytest
from playwright.sync_api import sync_playwright

import app_parent
from driving import PATIENCE
from installed import answers, until
from safecity.research.bench import serving


@pytest.fixture(scope="session")
def browser():
    if not (path := serving.find_chromium()):
        pytest.skip("needs Chromium: put it on PATH, or name it in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def new_page(browser):
    """Opens a browser with nothing in common with the others. The test fails if one asks for an outside address."""
    outside, contexts = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def open_one(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1400, "height": 1600}, **options}))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        contexts[-1].route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        contexts[-1].add_init_script("window.print = () => { top.printed = document.body.innerText; };")
        return contexts[-1].new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert outside == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def racing_page(page):
    """A page that draws each part of a run as it comes, for tests of what she does in the middle of one."""
    page.context.add_init_script("window.hearsAtOnce = true;")
    return page


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """Runs the app as `serving.server` does, but quickly. A test of how the app starts uses that one."""
    if sys.platform != "linux":  # elsewhere, a fork of these libraries is impossible or unsafe
        yield serving.server
        return
    variables = {name: value for name, value in os.environ.items() if not name.startswith("SAFECITY_")}
    variables["SAFECITY_HOME"] = str(tmp_path_factory.mktemp("parent") / "home")
    command, pipes = [sys.executable, "-P", app_parent.__file__], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=variables, text=True, **pipes) as parent:
        yield partial(forked_app, parent)


@contextmanager
def forked_app(parent, home, **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = int(environment.get("STREAMLIT_SERVER_PORT", probe.getsockname()[1]))
    settings = {"SAFECITY_HOME": str(home), "STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    print(json.dumps(settings | environment), file=parent.stdin, flush=True)
    process, address = psutil.Process(int(parent.stdout.readline())), f"http://127.0.0.1:{port}"
    until(lambda: answers(address) or not process.is_running())
    assert process.is_running(), (home.parent / "server.log").read_text()
    try:
        yield address
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def app_home(tmp_path_factory):
    return tmp_path_factory.mktemp("app") / "home"


@pytest.fixture(scope="session")
def app_address(server, app_home):
    """One server on the invented sample, for tests that keep nothing."""
    with server(app_home) as address:
        yield address
