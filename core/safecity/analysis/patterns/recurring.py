"""Recurring patterns, the paper's "he said, they said": one kind of harasser doing one thing at one place, again.

A group is a lead to review. It never identifies anyone, and nothing of it is made for sharing.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from safecity.analysis.days import day_weights
from safecity.analysis.discoveries import BUDGET, discoveries
from safecity.analysis.overview import most_common
from safecity.analysis.patterns.traits import BROAD_TRAITS, most_exact
from safecity.analysis.places.evidence import city_of_place
from safecity.analysis.view import answers_for, has
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.retellings import separate_accounts

MIN_DAYS = 3
MIN_DAYS_IF_BROAD = 5
"""Three stories that each tell of "one adult" have too little in common to be worth anyone's review."""
MAX_GROUPS = 40
_WORTH_A_LOOK = 0.01
_NEGLIGIBLE = 1e-9
TRAIT, CATEGORY = "trait", "category"
_SIGNATURE = [col.CITY, "trait", "category"]


@dataclass(frozen=True, eq=False)
class Pattern:
    """Reports from different days at one place that share a category and a trait of the harasser."""

    place: int
    trait: str
    category: str
    rows: "pd.Index[int]"
    """Its reports in order of date, without retellings."""
    days: int
    expected_days: float
    """What the city's own mix predicts for a place with as many days and reports."""
    p: float
    stands_out: bool
    """It is more than chance would give, all the groups that could have formed considered."""


def find_patterns(
    rows: pd.DataFrame, places: "pd.Series[int]", traits: "pd.Series[str]", categories: Categories
) -> list[Pattern]:
    """Find the groups that repeat more than their city's mix predicts, surest first."""
    table = (
        rows[[col.CITY, col.DAY]]
        .assign(place=places.reindex(col.positions(rows)))
        .dropna(subset=["place", col.DAY])
        .astype({"place": int})
    )
    table[col.CITY] = city_of_place(table)
    table["weight"] = day_weights(table, "place")
    answers = pd.DataFrame(
        {category: has(rows, category) for category in categories if categories[category].is_act},
        rows.index,
        dtype=bool,
    )
    acts = answers.rename_axis(columns="category").melt(ignore_index=False).query("value")["category"]
    marks = table.join(traits.rename("trait"), how="inner").join(acts, how="inner")
    if marks.empty:
        return []

    tests = _possible_groups(table, marks)
    seen = marks.groupby(["place", "trait", "category"])[col.DAY].nunique().rename("days")
    groups = tests.merge(seen[seen >= MIN_DAYS].reset_index()).query("days >= fewest")
    groups["p"] = bdtrc(groups["days"] - 1, groups["trials"], groups["rate"])
    leads = _distinct_leads(groups[groups["p"] <= _WORTH_A_LOOK], marks, rows)
    standing = discoveries([lead["p"] for lead in leads], BUDGET.patterns, partial(_expected_by_chance, tests))
    return [Pattern(**lead, stands_out=bool(stands)) for lead, stands in zip(leads, standing, strict=True)]


def _possible_groups(table: pd.DataFrame, marks: pd.DataFrame) -> pd.DataFrame:
    """List each place with each trait and category of its city, and the binomial `trials` and `rate` of chance."""
    signatures = marks.groupby(_SIGNATURE).agg(share=("weight", "sum"))
    signatures["marked"] = marks.drop_duplicates([*_SIGNATURE, "place", col.DAY]).groupby(_SIGNATURE).size()
    signatures = signatures.reset_index()
    signatures["share"] = (
        signatures["share"] / signatures[col.CITY].map(table.groupby(col.CITY)["weight"].sum())
    ).clip(0, 1)
    signatures["fewest"] = np.where(signatures["trait"].isin(BROAD_TRAITS), MIN_DAYS_IF_BROAD, MIN_DAYS)
    signatures = signatures.query("marked >= fewest")

    days = table.groupby([col.CITY, "place", col.DAY]).size().reset_index(name="reports")
    days["all_days"] = days.groupby("place")[col.DAY].transform("size")
    days = days[days["all_days"] >= MIN_DAYS].value_counts([col.CITY, "place", "all_days", "reports"]).reset_index()
    pairs = days.merge(signatures[[col.CITY, "share"]].reset_index(names="signature"), on=col.CITY)
    # A day with many reports has many chances to show anything, so a workshop's place gains nothing from its size.
    pairs["chances"] = (1 - (1 - pairs["share"]) ** pairs["reports"]) * pairs["count"]
    tests = pairs.groupby(["place", "all_days", "signature"], as_index=False)[["chances"]].sum()
    tests = tests.join(signatures[["trait", "category", "fewest", "marked"]], on="signature")
    # Either the place's days or the city's marked days can be the trials. Both err towards chance; the fewer, less.
    trials = np.minimum(tests["all_days"], tests["marked"])
    return tests.assign(trials=trials, rate=(tests["chances"] / trials).clip(upper=1)).query("trials >= fewest")


def _distinct_leads(groups: pd.DataFrame, marks: pd.DataFrame, rows: pd.DataFrame) -> list[dict[str, Any]]:
    """Take retellings out of the groups, and drop those that mostly repeat a surer group's reports."""
    members = marks.groupby(["place", "trait", "category"]).indices
    leads: list[dict[str, Any]] = []
    taken: set[int] = set()
    # Of equals, a trait with a colour comes before the same trait without.
    ordered = groups.sort_values(["p", "rate", "trait", "category"], ascending=[True, True, False, True])
    columns = ["place", "trait", "category", "trials", "rate", "fewest"]
    for place, trait, category, trials, rate, fewest in ordered[columns].to_numpy():
        days = marks[col.DAY].iloc[members[place, trait, category]].sort_values(kind="stable")
        if len(taken.intersection(days.index)) >= len(days) / 2:
            continue
        days = days.loc[separate_accounts(rows.loc[days.index, col.TEXT])]
        count = days.nunique()
        if count >= fewest and (p := float(bdtrc(count - 1, trials, rate))) <= _WORTH_A_LOOK:
            taken.update(days.index)
            figures = {"days": count, "expected_days": trials * rate, "p": p}
            leads.append({"place": place, "trait": trait, "category": category, "rows": days.index, **figures})
        if len(leads) == MAX_GROUPS:
            break
    return sorted(leads, key=lambda lead: lead["p"])


def _expected_by_chance(tests: pd.DataFrame, thresholds: np.ndarray) -> np.ndarray:
    """Count the groups that chance alone would give with a p-value as low as each threshold.

    Most possible groups are too small ever to reach one, so adding up the p-values that each can really take finds far
    more than a correction by their number would.
    """
    alike = tests.value_counts(["trials", "fewest", "rate"]).reset_index()
    trials, days, rate, count = (alike[name].to_numpy() for name in alike)
    expected, earlier = np.zeros(len(thresholds) + 1), np.full(len(alike), np.inf)
    while len(trials) and len(thresholds):
        chance = bdtrc(days - 1, trials, rate)
        # This many days is the fewest that reach each threshold from `chance` up to the last count's p-value.
        for bound, sign in ((chance * (1 - _NEGLIGIBLE), 1), (earlier * (1 - _NEGLIGIBLE), -1)):
            expected += sign * np.bincount(np.searchsorted(thresholds, bound), count * chance, len(expected))
        left = (chance > max(thresholds[0], _NEGLIGIBLE)) & (trials > days)
        trials, days, rate, count, earlier = trials[left], days[left] + 1, rate[left], count[left], chance[left]
    return np.cumsum(expected)[:-1]


def in_common(
    pattern: Pattern, rows: pd.DataFrame, traits: "pd.Series[str]", categories: Categories
) -> "pd.Series[int]":
    """Count what at least half of a group's reports share, by what it is (trait, category or column) and value."""
    members = rows.loc[pattern.rows]
    counts = pd.concat(
        {
            TRAIT: most_exact(traits[traits.index.isin(pattern.rows)].value_counts()),
            CATEGORY: answers_for(members, categories).sum().astype(int),
            col.PLACE_TYPE: most_common(members, col.PLACE_TYPE).drop("other", errors="ignore"),
            **{name: most_common(members, name) for name in (col.DAYPART, col.WEEKDAY)},
        }
    )
    return counts[counts >= max(len(members) / 2, MIN_DAYS)].sort_values(ascending=False, kind="stable")
