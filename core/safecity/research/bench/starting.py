"""Classifying one story from a cold start, against importing the libraries that any such program needs."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from safecity.research.bench.timing import Row, slower, timed

_STORY = "A man followed me from the station and kept staring at me."


def measure(repeats: int = 7) -> Iterator[Row]:
    """Time the command and the Python call, each in a new process, taking turns with the peer."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "one.csv"
        file.write_text(f"text\n{_STORY}\n")
        programs = [
            ["import pandas, onnxruntime, tokenizers"],
            ["from safecity.cli import main; main()", "classify", str(file)],
            [f"import safecity; safecity.classify({_STORY!r})"],
        ]
        runs = [
            partial(subprocess.run, [sys.executable, "-c", *each], check=True, capture_output=True) for each in programs
        ]
        peer, command, call = np.median([[timed(run)[0] for run in runs] for _ in range(repeats)], axis=0)
    yield slower("`safecity classify` of one story, from a cold start", command, peer)
    yield slower("The same in Python", call, peer)
