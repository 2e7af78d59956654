import pytest

from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf


@pytest.fixture
def another_computer(monkeypatch, tmp_path):
    def start():
        monkeypatch.setenv("SAFECITY_HOME", str(tmp_path / "elsewhere"))
        return Session(Shelf())

    return start
