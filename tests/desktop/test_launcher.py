import socket
import subprocess
import sys

import pytest

from safecity.desktop import launcher, linux, running, server, wording
from safecity.translations import offered


@pytest.fixture
def told(monkeypatch):
    """What the window would say. No window or browser opens."""
    said = []
    monkeypatch.setattr("safecity.desktop.window._window", lambda sentence: said.append(sentence))
    monkeypatch.setattr("webbrowser.open", lambda address: said.append(address) or True)
    return said


def test_a_busy_port_is_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        assert server.free_port(busy) != busy
    assert server.free_port(busy) == busy


def test_a_second_click_finds_the_running_app(told):
    with running.life():
        running.announce("http://127.0.0.1:8531")
        assert launcher.open_app()
    assert told.count("http://127.0.0.1:8531") == 1


def test_a_failure_gets_one_sentence_and_a_log_even_after_a_crash_left_an_address(told, monkeypatch):
    running.announce("http://127.0.0.1:8531")
    monkeypatch.setattr(launcher, "_start", lambda _: subprocess.Popen([sys.executable, "-c", "exit(3)"]))
    assert not launcher.open_app()
    assert told == [wording.STARTING, wording.NOT_STARTED]
    assert "ended with code 3" in running.log().read_text("utf-8")


def test_a_data_folder_that_cannot_be_made_is_named(told, private_home, capsys):
    private_home.touch()
    assert not launcher.open_app()
    assert told == [wording.NO_FOLDER]
    assert str(private_home) in capsys.readouterr().err


def test_the_log_says_where_and_never_what(tmp_path):
    script = """
import logging, pathlib, sys, threading, warnings
from safecity.logs import log_only_places
log_only_places(pathlib.Path(sys.argv[1]))
story = sys.argv[2]
print(story), warnings.warn(story), logging.getLogger("other").error("Bad value %s", story)
threading.Thread(target=float, args=[story]).start()
{}[story]
"""
    with (log := tmp_path / "log.txt").open("a") as file:
        subprocess.run([sys.executable, "-c", script, log, "He followed me"], stdout=file, stderr=file)
    written = log.read_text("utf-8")
    assert all(words in written for words in ("line 6", "ValueError", "KeyError"))
    assert "followed" not in written


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep their language elsewhere")
@pytest.mark.parametrize(("code", "theirs", "shown"), [("fr", "Fermer", "Fermer"), ("ar", "إغلاق", "Close")])
def test_the_window_speaks_the_systems_language_where_tk_can_draw_it(monkeypatch, code, theirs, shown):
    (own := offered.own_file(code)).parent.mkdir(parents=True)
    own.write_text(f'msgid ""\nmsgstr "Language: {code}\\n"\n\nmsgid "Close"\nmsgstr "{theirs}"\n', "utf-8")
    monkeypatch.setenv("LANGUAGE", f"ja:{code}_MA.UTF-8")
    monkeypatch.setattr(wording, "_language", wording._language.__wrapped__)
    assert wording.say(wording.CLOSE) == shown


@pytest.mark.skipif(sys.platform != "linux", reason="installs on Linux")
def test_a_failed_upgrade_leaves_the_earlier_version(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "100% $hers"))
    (payload := tmp_path / "payload" / "bin").mkdir(parents=True)
    (payload / "python3.12").write_text("first")
    python = linux.install(payload.parent)
    entry = (tmp_path / "100% $hers/applications/safecity-explorer.desktop").read_text()
    assert rf'Exec="{tmp_path}/100%% \\$hers/safecity-explorer/bin/python3.12" -I' in entry
    with pytest.raises(FileNotFoundError):
        linux.install(tmp_path / "pulled out")
    assert python.read_text() == "first"


@pytest.mark.parametrize("library", ["filelock", "babel"])
def test_a_launcher_that_has_lost_a_library_still_says_so(library):
    script = f"""
import runpy, sys
from unittest.mock import Mock
sys.modules["{library}"] = None
sys.modules["tkinter"] = Mock(**{{"messagebox.showerror": lambda title, sentence, detail: print(sentence)}})
runpy.run_module("safecity.desktop", run_name="__main__")
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "The app could not start, so please install it again.\n")
