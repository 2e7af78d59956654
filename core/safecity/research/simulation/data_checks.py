"""Measuring the data checks: what honest reports lose, and how many faulty ones are caught."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from safecity.analysis.view import build_view
from safecity.geography.distances import POINT
from safecity.phrases import markdown_table
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset
from safecity.reports.quality.doubts import CheckName, rows_of
from safecity.reports.table import new_table
from safecity.research.simulation.faults import FAULTS, PLANTED
from safecity.research.simulation.honest import SHAPES

SIZES = (50, 200, 2_000, 20_000, 200_000)
_REPEATED_UP_TO = 2_000
"""Larger datasets vary little from run to run, and are made once."""


class CheckOutcome(NamedTuple):
    """What became of one dataset's reports, as shares."""

    shape: str
    fault: str
    """Blank for an honest dataset."""
    size: int
    lost: float
    """Of the true reports, those that lost a point, date, time or their count."""
    questions: int
    set_aside: float
    asked: float
    """With `set_aside`, shares of the planted reports."""
    rightly: float
    """Of the true reports that are asked about, or else the planted ones, those whose likely answer is right."""


def try_checks(shape: str, fault: str, size: int, seed: int = 0) -> CheckOutcome | None:
    """Invent a dataset, plant a fault if one is named, and check it. None if the shape has no room for the fault."""
    random = np.random.default_rng([seed, size, list(SHAPES).index(shape)])
    invented = SHAPES[shape](random, size).reset_index(drop=True).assign(**{PLANTED: False})
    if fault:
        if not all(name in invented and (invented[name] != "").any() for name in FAULTS[fault].needs):
            return None
        invented = FAULTS[fault].plant(random, invented).reset_index(drop=True)
    planted = invented.pop(PLANTED)
    if fault and not planted.any():
        return None
    reports = new_table(invented.assign(**{col.ID: invented.index.astype("str"), col.LINE: invented.index}))
    view = build_view(Dataset(shape, "upload", reports), None)

    values = [*POINT, col.DATE, col.TIME]
    changed = (view.table[values] != reports[values]).fillna(True) & reports[values].notna()
    lost = changed.any(axis="columns") | ~view.table[col.COUNTED]
    checks: Sequence[CheckName] = FAULTS[fault].caught_by if fault else ()
    set_aside = lost & lost.index.isin(rows_of(each for each in view.doubts if each.upheld and each.check in checks))
    asked = ~set_aside & lost.index.isin(rows_of(view.questions(checks=checks)))
    shares = lost[~planted].mean(), set_aside[planted].mean(), asked[planted].mean()
    questions = view.questions(checks=checks or CheckName)
    misled = lost.index.isin(rows_of(each for each in questions if each.likely_ruling == bool(fault)))
    in_question = asked & planted if fault else lost.index.isin(rows_of(questions))
    rightly = pd.Series(~misled)[in_question].mean()
    return CheckOutcome(shape, fault, size, shares[0], len(view.questions()), *shares[1:], rightly)


def check_outcomes(runs: int, seed: int = 0, sizes: Sequence[int] = SIZES, progress: Progress = silent) -> pd.DataFrame:
    """Give a `CheckOutcome` for each honest dataset, made `runs` times if it is small, and for each planted fault."""
    trials = list(_trials(runs, seed, sizes))
    outcomes = []
    for done, trial in enumerate(trials, 1):
        outcomes.append(try_checks(*trial))
        progress(done / len(trials))
    return pd.DataFrame(filter(None, outcomes))


def _trials(runs: int, seed: int, sizes: Sequence[int]) -> Iterator[tuple[str, str, int, int]]:
    """Plan every shape at every size. Each fault goes into every shape at a small size, and one at each large size."""
    random = np.random.default_rng(seed)
    small = [size for size in sizes if size <= _REPEATED_UP_TO]
    for size, shape in product(sizes, SHAPES):
        for run in range(runs if size in small else 1):
            yield shape, "", size, seed + run
    for fault in FAULTS:
        for shape, size in zip(random.permutation(list(SHAPES)).tolist(), cycle(small)):
            yield shape, fault, size, seed
        for size in sorted(set(sizes) - set(small)):
            yield str(random.choice(list(SHAPES))), fault, size, seed


def outcome_tables(outcomes: pd.DataFrame) -> str:
    """Write the outcomes as two Markdown tables. Each dataset weighs the same, whatever its size."""
    honest = outcomes[outcomes["fault"] == ""]
    faulty = outcomes[outcomes["fault"] != ""]
    by_shape = [
        [
            str(shape),
            f"{own['lost'].mean():.2%}",
            f"{own.groupby('size')['lost'].mean().max():.2%}",
            f"{(own['questions'] > 0).mean():.0%}",
            _rightly(own),
        ]
        for shape, own in honest.groupby("shape", sort=False)
    ]
    by_fault = [
        [
            str(fault),
            *(f"{share:.0%}" for share in (own["set_aside"].mean(), own["asked"].mean())),
            f"{(own['set_aside'] + own['asked']).mean():.1%}",
            "" if own["lost"].isna().all() else f"{own['lost'].mean():.1%}",
            _rightly(own),
        ]
        for fault, own in [*faulty.groupby("fault", sort=False), ("All", faulty)]
    ]
    honest_heads = ["honest data", "reports that lose anything", "at the worst size", "files with a question"]
    fault_heads = ["planted fault", "set aside", "asked about", "together", "true reports that lose anything"]
    tables = ((honest_heads, by_shape), (fault_heads, by_fault))
    return "\n\n".join(markdown_table([*heads, "likely answer right"], rows) for heads, rows in tables)


def _rightly(outcomes: pd.DataFrame) -> str:
    return f"{outcomes['rightly'].mean():.0%}" if outcomes["rightly"].count() else ""
