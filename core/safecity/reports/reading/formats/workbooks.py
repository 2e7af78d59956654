"""Excel and OpenDocument sheets, parsed by `workbook_process` under a cap on its memory."""

import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import psutil

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports.reading import limits
from safecity.reports.reading.formats import workbook_process
from safecity.reports.reading.formats.records import Record, Sheet, as_text
from safecity.reports.reading.formats.workbook_process import Refusal
from safecity.reports.reading.values.cells import tidy

_ROOM_FOR_TITLES = 500
_SECONDS_BETWEEN_CHECKS = 0.02


def workbook_sheets(content: bytes, name: str) -> list[Sheet]:
    """Return the visible sheets of a workbook."""
    bounds = (limits.MAX_ROWS + _ROOM_FOR_TITLES, limits.MAX_COLUMNS, limits.MAX_MEGABYTES * 2**20)
    # Run by its path, it waits for none of this package's imports. -P, or its neighbours could stand in for a module.
    command = [sys.executable, "-P", workbook_process.__file__, *map(str, bounds)]
    with psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        threading.Thread(target=_cap_memory, args=(process,), daemon=True).start()
        output, _ = process.communicate(content)
    if process.returncode == Refusal.LARGE:
        raise limits.too_large(name)
    if process.returncode in (Refusal.DAMAGED, 1):
        raise damaged_workbook(name)
    if process.returncode:
        raise SafeCityError(
            msg(
                "{file} has a sheet beyond the limit of {rows} rows, {columns} columns or {megabytes} MB of memory. "
                "Delete any stray cell far from the table, or split the file.",
                file=name,
                rows=limits.MAX_ROWS,
                columns=limits.MAX_COLUMNS,
                megabytes=limits.WORKBOOK_MEGABYTES,
            )
        )
    return [
        Sheet(partial(_records, batches), name=tidy(title), count_rows=partial(sum, [size for size, _ in batches]))
        for title, batches in pickle.loads(output).items()
    ]


def damaged_workbook(name: str) -> SafeCityError:
    """Return the error for a file that starts like a workbook and cannot be opened."""
    return SafeCityError(
        msg("{file} is damaged, locked by a password or no spreadsheet; save it again as Excel or CSV.", file=name)
    )


def _cap_memory(process: psutil.Popen) -> None:
    with suppress(psutil.Error):
        while process.returncode is None:
            # On Windows a virtual environment's Python is a launcher, and its child does the work.
            if any(
                each.memory_info().rss > limits.WORKBOOK_MEGABYTES * 2**20 for each in (process, *process.children())
            ):
                process.kill()
            time.sleep(_SECONDS_BETWEEN_CHECKS)


def _records(batches: list[tuple[int, bytes]]) -> Iterator[Record]:
    last = 0
    for _, batch in batches:
        for line, cells in pickle.loads(batch):
            yield from (Record(empty, []) for empty in range(last + 1, line))
            yield Record(line, [as_text(value) for value in cells])
            last = line
