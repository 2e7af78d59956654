"""Opening the app from Python. Stories and a function's answers reach its process through pipes, never a file."""

import pickle
import socket
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple, Self

import pandas as pd

from safecity.api.frames import Reports, Tags, as_reports
from safecity.api.studying import DATASET_NAME, any_model
from safecity.errors import SafeCityError
from safecity.hosting import is_shared
from safecity.models.base import Model, Settings
from safecity.models.checkpoint import Checkpoint
from safecity.models.function import ModelInHand, checkpoint_of
from safecity.models.registry import AnyModel

_LOOPBACK = "127.0.0.1"


class Start(NamedTuple):
    """The first message to the app's process."""

    name: str
    reports: pd.DataFrame
    models: list[Checkpoint | Settings]
    """The app loads a checkpoint itself. For the others, it sends the model's number and some texts back here."""
    port: int
    browser: bool


def send(pipe: IO[bytes], message: Any) -> None:
    """Write one message for the other process."""
    pickle.dump(message, pipe)
    pipe.flush()


@dataclass(frozen=True)
class RunningApp:
    """The app, which runs until it is closed or this Python ends."""

    address: str
    _process: "subprocess.Popen[bytes]" = field(repr=False)

    def wait(self) -> None:
        """Keep a script alive until Ctrl-C."""
        with self, suppress(KeyboardInterrupt):
            self._process.wait()

    def close(self) -> None:
        """Stop the app, which lets go of the stories."""
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_app(
    reports: Reports, *models: AnyModel, text: str = "text", tags: Tags = None, port: int = 0, browser: bool = True
) -> RunningApp:
    """Start the app on a frame or a file, with any `models` on offer and the first of them chosen.

    `text` and `tags` name a frame's columns. A function goes on running in this Python, and is called from a thread.
    """
    if is_shared(_LOOPBACK):
        raise SafeCityError("In shared mode everyone would see these reports; unset SAFECITY_SHARED.")
    loaded = [any_model(model) for model in models]
    table = as_reports(reports, text, tags, loaded[0].labels if loaded else ()).reset_index(drop=True)
    with socket.socket() as probe:
        try:
            probe.bind((_LOOPBACK, port))
        except OSError:
            raise SafeCityError(f"Port {port} is not free; close the app that uses it, or give another.") from None
        port = probe.getsockname()[1]
    start = Start(DATASET_NAME, table, list(map(_to_send, loaded)), port, browser)
    # -P keeps her own files from hiding libraries, and its own session keeps a notebook's interrupt from stopping it.
    command = [sys.executable, "-P", "-m", "safecity.api.app_process"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    threading.Thread(target=_serve, args=(process, start, loaded), daemon=True).start()
    while not _listens(port):
        if process.poll() is not None:
            raise SafeCityError("The app did not start; the terminal that runs this Python says why.")
        time.sleep(0.05)
    return RunningApp(f"http://{_LOOPBACK}:{port}", process)


def _to_send(model: Model) -> Checkpoint | Settings:
    """Give a model's checkpoint if the app can load that itself, and else only its settings."""
    return model.settings if isinstance(checkpoint := checkpoint_of(model), ModelInHand) else checkpoint


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0


def _serve(process: Any, start: Start, models: list[Model]) -> None:
    """Hand over the reports, then score what the app asks for until it ends."""
    with suppress(EOFError, OSError), process:
        send(process.stdin, start)
        while True:
            number, texts = pickle.load(process.stdout)
            send(process.stdin, _answer(models[number], texts))


def _answer(model: Model, texts: list[str]) -> Any:
    try:
        return model.probabilities(texts)
    except SafeCityError as error:
        return error
    except Exception as error:
        traceback.print_exc()
        return SafeCityError(f"Your function raised {type(error).__name__}; its traceback is in your Python session.")
