import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from safecity.corpus.files import missing_files
from safecity.corpus.join import load_corpus
from safecity.models.registry import load_model
from safecity.workspace.storage import keys

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

# These kill processes by POSIX signals and limits.
collect_ignore = ["killing.py", "workspace/test_kills.py"] if sys.platform == "win32" else []

# Read once, because `private_home` hides the variable from each test.
CORPUS = os.environ.get("SAFECITY_CORPUS")
MAIN_MODULE = sys.modules["__main__"]

# Each process takes the next file when it is free, so a long file that came last would leave the others idle.
LONGEST_FIRST = [
    "browser/test_state.py",
    "browser/test_pages_in_chromium.py",
    "browser/test_every_language.py",
    "browser",
    "pages",
    "research",
    "workspace",
    "sharing",
    "models",
    "reports",
]


def pytest_collection_modifyitems(items):
    longest = [Path(__file__).parent / name for name in LONGEST_FIRST]
    items.sort(
        key=lambda item: next((at for at, path in enumerate(longest) if item.path.is_relative_to(path)), len(longest))
    )


def pytest_collection_finish():
    """Every library is imported by now, and no collection of garbage need look through them again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test sees the developer's own data, or the corpus unless it asks."""
    monkeypatch.setenv("SAFECITY_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("SAFECITY_CORPUS", raising=False)
    monkeypatch.delenv("SAFECITY_PASSPHRASE", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def own_main_module():
    """A page that is run in-process leaves Home.py as `__main__`, which a later test's child process would run."""
    sys.modules["__main__"] = MAIN_MODULE


@pytest.fixture(autouse=True)
def keeping_unasked(request, monkeypatch):
    """Tests keep datasets without first choosing a passphrase, unless they ask for `passphrase_rule`."""
    if "passphrase_rule" not in request.fixturenames:
        monkeypatch.setattr("safecity.workspace.store.Workspace._insist_on_a_choice", lambda self: None)


@pytest.fixture
def passphrase_rule():
    """The library refuses to keep anything until a passphrase is set or declined, as it does outside the tests."""


@pytest.fixture
def cheap_keys(monkeypatch):
    """Passphrases are stretched by two rounds only. A server started by the test cannot open what they lock."""
    monkeypatch.setattr(keys, "PASSPHRASE_ROUNDS", 2)


@pytest.fixture(scope="session")
def corpus_folder():
    if not CORPUS or missing_files(Path(CORPUS)):
        pytest.skip("needs the research corpus: set SAFECITY_CORPUS")
    return Path(CORPUS).resolve()


@pytest.fixture(scope="session")
def corpus(corpus_folder):
    return load_corpus(corpus_folder)


@pytest.fixture(scope="session")
def encoder():
    return load_model()
