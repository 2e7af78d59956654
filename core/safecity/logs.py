"""Keeping stories out of the console and the launcher's log."""

import faulthandler
import logging
import os
import sys
import threading
import time
import traceback
from functools import cache
from pathlib import Path
from typing import Any


@cache
def keep_stories_out_of_logs() -> None:
    """From now on, log every error by its type and place alone.

    Other libraries quote the value that they failed on, which may be a story, and they have handlers of their own.
    """
    usual = logging.getLogRecordFactory()

    def without_message(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = usual(*arguments, **options)
        if record.exc_info and (error := record.exc_info[1]):
            cause = f": {error}" if isinstance(error, ImportError) else ""  # it names a library, and never a value
            record.exc_text = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__, cause])
            record.exc_info = None
        return record

    logging.setLogRecordFactory(without_message)


def log_only_places(path: Path) -> None:
    """From now on, discard all that is printed, and write to a file only where each error or crash happened."""
    keep_stories_out_of_logs()
    log = path.open("a", encoding="utf-8", buffering=1)
    usual = logging.getLogRecordFactory()

    def noted(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = usual(*arguments, **options)
        if record.levelno >= logging.WARNING:
            place = f"{record.levelname} at {record.pathname}, line {record.lineno}"
            print(time.strftime("%Y-%m-%d %H:%M:%S"), place, record.exc_text or "", sep="\n", file=log)
        return record

    # A handler would miss Streamlit's loggers, which pass nothing on to the root.
    logging.setLogRecordFactory(noted)
    sys.excepthook = lambda _type, error, _trace: logging.error("The app failed.", exc_info=error)
    threading.excepthook = lambda failure: logging.error("A thread failed.", exc_info=failure.exc_value)
    faulthandler.enable(log)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
