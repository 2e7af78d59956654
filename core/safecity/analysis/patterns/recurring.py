"""Recurring patterns, the paper's "he said, they said": one kind of harasser doing one thing at one place, again.

A group is a lead to review. It never identifies anyone, and nothing of it is made for sharing.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from safecity.analysis.discoveries import BUDGET, discoveries
from safecity.analysis.patterns.descriptions import BROAD_DESCRIPTIONS
from safecity.analysis.places.visits import Visits
from safecity.analysis.view import has
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.retellings import separate_accounts

MIN_DAYS = 3
MIN_DAYS_IF_BROAD = 5
"""Three stories that each tell of "one adult" have too little in common to be worth anyone's review."""
MAX_GROUPS = 40
_WORTH_A_LOOK = 0.01
_NEGLIGIBLE = 1e-9
_TEST = ("place", "signature", "days", "fewest", "trials", "rate")


class Pattern(NamedTuple):
    """Reports from different days at one place that share a category and a description of the harasser."""

    place: int
    description: str
    category: str
    rows: "pd.Index[int]"
    """Its reports in order of date, without retellings."""
    days: int
    expected_days: float
    """What the city's own mix predicts for a place with as many days and reports."""
    p: float
    stands_out: bool = False
    """It is more than chance would give, all the groups that could have formed considered."""


class _Marks(NamedTuple):
    """Each time that a report bears a signature, which is a description together with a category."""

    report: np.ndarray
    """Its position among the reports."""
    signature: np.ndarray
    """Its position among the signatures."""


def find_patterns(
    rows: pd.DataFrame, places: "pd.Series[int]", descriptions: pd.Series, categories: Categories
) -> list[Pattern]:
    """Find the groups that repeat more than their city's mix predicts, surest first."""
    table = rows[[col.CITY, col.DAY]].assign(place=places.reindex(col.positions(rows))).dropna()
    usable = rows.index.isin(table.index)
    descriptions = descriptions[descriptions.index.isin(table.index)]
    # Of equals, a description with a colour comes before the same description without.
    names = sorted(set(descriptions), reverse=True)
    acts = sorted(name for name in categories if categories[name].is_act)
    signatures = list(product(names, acts))
    described = table.index.get_indexer(descriptions.index)
    answers = np.array([has(rows, name).to_numpy()[usable] for name in acts]).reshape(len(acts), len(table)).T
    entries, act = np.nonzero(answers[described])
    if not len(entries):
        return []
    marks = _Marks(described[entries], pd.Index(names).get_indexer(descriptions)[entries] * len(acts) + act)
    fewest = np.repeat(
        [MIN_DAYS_IF_BROAD if each in BROAD_DESCRIPTIONS.values() else MIN_DAYS for each in names], len(acts)
    )
    place = table["place"].to_numpy(int)
    day = table[col.DAY].factorize(sort=True)[0]
    visits = Visits(table, table["place"])
    tests = _tests(visits.cities()[visits.place], place, day, marks, fewest)
    groups = tests[tests["days"] >= tests["fewest"]]
    groups = groups.assign(p=bdtrc(groups["days"] - 1, groups["trials"], groups["rate"]))
    groups = groups[groups["p"] <= _WORTH_A_LOOK].sort_values(["p", "rate", "signature"])

    def leads() -> Iterator[Pattern]:
        """Take retellings out of the groups, and drop those that mostly repeat a surer group's reports."""
        taken = set[int]()
        stories = rows[col.TEXT][usable].reset_index(drop=True)
        for label, signature, _, least, trials, rate, _ in groups.itertuples(index=False):
            members = marks.report[(marks.signature == signature) & (place[marks.report] == label)]
            if len(taken.intersection(members)) >= len(members) / 2:
                continue
            members = separate_accounts(stories.iloc[members[np.argsort(day[members], kind="stable")]]).to_numpy()
            days = len(set(day[members]))
            if days >= least and (p := float(bdtrc(days - 1, trials, rate))) <= _WORTH_A_LOOK:
                taken.update(members)
                description, category = signatures[signature]
                yield Pattern(label, description, category, table.index[members], days, trials * rate, p)

    found = sorted(islice(leads(), MAX_GROUPS), key=lambda each: each.p)
    standing = discoveries([each.p for each in found], BUDGET.patterns, partial(_expected_by_chance, tests))
    return [each._replace(stands_out=bool(stands)) for each, stands in zip(found, standing, strict=True)]


def _tests(cities: np.ndarray, places: np.ndarray, days: np.ndarray, marks: _Marks, fewest: np.ndarray) -> pd.DataFrame:
    """List every group that could form, city by city, in the columns of `_TEST`.

    `cities`, `places` and `days` are numbers for each report. `fewest` has the days that each signature needs.
    """
    by_city = [np.empty((len(_TEST), 0))]
    for city in np.flatnonzero(np.bincount(cities[marks.report]) >= MIN_DAYS):
        is_there = cities == city
        its_marks = is_there[marks.report]
        renumbered = _Marks((is_there.cumsum() - 1)[marks.report[its_marks]], marks.signature[its_marks])
        by_city.append(_possible_groups(places[is_there], days[is_there], renumbered, fewest))
    return pd.DataFrame(np.hstack(by_city).T, columns=_TEST).astype(dict.fromkeys(_TEST[:-1], int))


def _possible_groups(places: np.ndarray, days: np.ndarray, marks: _Marks, fewest: np.ndarray) -> np.ndarray:
    """Give the rows of `_TEST`, with a column for each of one city's places and signatures that could be a group.

    A visit is a place on one day. `trials` and `rate` are those of the binomial that chance would follow.
    """
    span = days.max() + 1
    visits, visit_of, sizes = np.unique(places * span + days, return_inverse=True, return_counts=True)
    labels, place_of, all_days = np.unique(visits // span, return_inverse=True, return_counts=True)
    marked = visit_of[marks.report]
    shares = np.bincount(marks.signature, 1 / sizes[marked], len(fewest)).clip(max=len(visits)) / len(visits)
    # Each signature counts once in a visit.
    visit, signature = np.divmod(np.unique(marked * len(fewest) + marks.signature), len(fewest))
    marked_days = np.bincount(signature, minlength=len(fewest))
    busy = np.flatnonzero(all_days >= MIN_DAYS)
    common = np.flatnonzero(marked_days >= fewest)

    def count(down: np.ndarray, across: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Count pairs of a place and a value, for the busy places and some values."""
        is_wanted = np.isin(down, busy) & np.isin(across, columns)
        counts = np.zeros((len(busy), len(columns)))
        np.add.at(counts, (np.searchsorted(busy, down[is_wanted]), np.searchsorted(columns, across[is_wanted])), 1)
        return counts

    # A day with many reports has many chances to show anything, so a workshop's place gains nothing from its size.
    distinct = np.unique(sizes)
    chances = count(place_of, sizes, distinct) @ (1 - (1 - shares[common]) ** distinct[:, None])
    # Either the place's days or the city's marked days can be the trials. Both err towards chance; the fewer, less.
    trials = np.minimum(all_days[busy, None], marked_days[common])
    seen = count(place_of[visit], signature, common)
    rates = (chances / trials).clip(max=1)
    tests = np.broadcast_arrays(labels[busy, None], common, seen, fewest[common], trials, rates)
    return np.array(tests)[:, trials >= fewest[common]]


def _expected_by_chance(tests: pd.DataFrame, thresholds: np.ndarray) -> np.ndarray:
    """Count the groups that chance alone would give with a p-value as low as each threshold.

    Most possible groups are too small ever to reach one, so adding up the p-values that each can really take finds far
    more than a correction by their number would.
    """
    trials, days, rate = (tests[name].to_numpy() for name in ("trials", "fewest", "rate"))
    expected = np.zeros(len(thresholds) + 1)
    earlier = np.full(len(tests), np.inf)
    while len(trials) and len(thresholds):
        chance = bdtrc(days - 1, trials, rate)
        # This many days is the fewest that reach each threshold from `chance` up to the last count's p-value.
        for bound, sign in ((chance * (1 - _NEGLIGIBLE), 1), (earlier * (1 - _NEGLIGIBLE), -1)):
            expected += sign * np.bincount(np.searchsorted(thresholds, bound), chance, len(expected))
        left = (chance > max(thresholds[0], _NEGLIGIBLE)) & (trials > days)
        trials = trials[left]
        days = days[left] + 1
        rate = rate[left]
        earlier = chance[left]
    return np.cumsum(expected)[:-1]
