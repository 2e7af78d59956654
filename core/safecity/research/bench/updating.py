"""How the time of an update grows with the number of reports, when they have no ids."""

import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from unittest.mock import patch

import numpy as np
import pandas as pd

from safecity.research.bench.growth import invented_reports
from safecity.research.bench.timing import Row
from safecity.workspace import keeping
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.updates import wording

_NEW = 0.05
_REWORDED = 0.05
_WITHDRAWN = 0.01


def measure(small: int = 10_000) -> Iterator[Row]:
    """Time reading, recognising, matching and writing a newer export into a locked dataset, in processor seconds."""
    _update(small // 20)  # the first one also imports
    (few, _), (many, found) = _update(small), _update(10 * small)
    measure = f"An update of {10 * small:,} reports with no ids against {small:,}"
    yield Row(measure, f"{many:.1f} s", f"{few:.1f} s", f"{many / few:.1f}x")
    yield Row("The same: 5% are new, 5% reworded and 1% withdrawn. It found", found)


def _update(size: int) -> tuple[float, str]:
    added = round(size * _NEW)
    newer = invented_reports(size + added, size + added).drop(columns="id").assign(status="approved")
    older = newer[:size].copy()
    chosen = pd.Index(np.random.default_rng(0).permutation(size))
    newer.loc[chosen[: round(size * _REWORDED)], "text"] += " It happened again."
    newer.loc[chosen[-round(size * _WITHDRAWN) :], "status"] = "rejected"
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SAFECITY_HOME=folder):
        session = Session(Shelf())
        session.workspace.lock.create(secrets.token_urlsafe())
        session.load_file(_csv(older), "older.csv")
        keeping.keep(session, "Bench")
        content = _csv(newer.sample(frac=1, random_state=0))
        start = time.process_time()
        session.load_file(content, "newer.csv")
        keeping.update(session, "Bench", plan := keeping.preview(session, "Bench", {}))
        return time.process_time() - start, f"{wording.headline(plan)} {len(plan.waiting):,} unclear."


def _csv(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False).encode()
