"""How often, over many seeded runs, the analyses find what was planted, and claim what is not there."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from safecity.analysis.view import View, build_view
from safecity.intervals import wilson
from safecity.progress import Progress, silent
from safecity.reports.dataset import Dataset
from safecity.research.simulation.city import invent_city
from safecity.research.simulation.trials import ANY_FINDING, Trials

SIZES = (20, 50, 100)


def invented_rates(
    runs: int, seed: int = 0, sizes: Sequence[int] = SIZES, progress: Progress = silent
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Measure the share of fresh cities in which each planted thing is found, and in which a shuffle draws a claim.

    A column for each size: the days on which a busy place is usually reported.
    """
    random = np.random.default_rng(seed)
    found = {}
    claimed = {}
    for number, days in enumerate(sizes):
        outcomes = []
        for run in range(runs):
            trials = Trials(build_view(Dataset("Invented city", "upload", invent_city(random, days)), None))
            outcomes.append((trials.found(), trials.claimed(random)))
            progress((number + (run + 1) / runs) / len(sizes))
        found[f"{days} days"], claimed[f"{days} days"] = (
            pd.DataFrame(each).mean() for each in zip(*outcomes, strict=True)
        )
    return pd.DataFrame(found), pd.DataFrame(claimed)


def shuffled_rates(view: View, runs: int, seed: int = 0, progress: Progress = silent) -> "pd.Series[float]":
    """Measure the share of shuffles of real reports in which each analysis claims anything."""
    trials = Trials(view)
    random = np.random.default_rng(seed)
    outcomes = []
    for run in range(runs):
        outcomes.append(trials.claimed(random))
        progress((run + 1) / runs)
    return pd.DataFrame(outcomes).mean()


def in_all(claimed: pd.DataFrame, runs: int) -> str:
    """Say how many of all the columns' runs claimed anything."""
    claims = round(runs * claimed.loc[ANY_FINDING].to_numpy().sum())
    total = runs * len(claimed.columns)
    low, high = wilson(claims, total)
    return f"In all, {claims} of {total} claimed anything: {claims / total:.1%} (95% interval {low:.1%} to {high:.1%})."
