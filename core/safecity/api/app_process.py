"""The process that `open_app` starts: the app, with what its parent hands over on standard input."""

import os
import pickle
import sys
import threading
from functools import partial
from queue import SimpleQueue
from typing import Any

from safecity.api.app import Start, send
from safecity.cli.dashboard import dashboard
from safecity.errors import SafeCityError
from safecity.models.base import Floats, Settings
from safecity.models.function import FunctionModel, checkpoint_of
from safecity.workspace.handover import HANDOVER
from safecity.workspace.uploads import Upload


class _Parent:
    """The Python that started this one, and still holds the user's functions."""

    def __init__(self) -> None:
        self._questions = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever the app prints must stay out of the pipe
        self.messages: SimpleQueue[Any] = SimpleQueue()
        self._one_at_a_time = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self.messages.put(pickle.load(sys.stdin.buffer))
        finally:
            # The parent has gone, and no app may go on serving its stories.
            os._exit(0)

    def probabilities(self, number: int, texts: list[str]) -> Floats:
        with self._one_at_a_time:
            send(self._questions, (number, texts))
            answer: Floats | SafeCityError = self.messages.get()
        if isinstance(answer, SafeCityError):
            raise answer
        return answer


def main() -> None:
    """Take the reports and models, and run the app."""
    parent = _Parent()
    start: Start = parent.messages.get()
    HANDOVER.upload = Upload.of(start.name, start.reports)
    HANDOVER.checkpoints = tuple(
        checkpoint_of(FunctionModel(each, partial(parent.probabilities, number)))
        if isinstance(each, Settings)
        else each
        for number, each in enumerate(start.models)
    )
    dashboard(port=start.port, browser=start.browser)


if __name__ == "__main__":
    main()
