"""Who, how many, what type of place and what time: each form against the other forms."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.discoveries import MORE, TOO_FEW, UNCLEAR, chance_of_more, discoveries
from safecity.analysis.intervals import wilson
from safecity.analysis.times import CLOCK
from safecity.analysis.view import has
from safecity.phrases import listed
from safecity.reports.circumstances import DAY, NIGHT
from safecity.reports.forms import form_in_words

MIN_DAYS = 10
ASPECTS = {
    "harasser_role": "Who",
    "harasser_number": "How many",
    "harasser_age": "Age group",
    "place_type": "Type of place",
    "daypart": "Time of day",
}
_SAYS = {
    "harasser_role": "say who it was",
    "harasser_number": "say how many",
    "harasser_age": "give an age",
    "place_type": "give a type of place",
    "daypart": "have a time",
}
_PHRASES = {
    "work-related": "by someone from work",
    "police or guard": "by a police officer or guard",
    "one": "by one person",
    "several": "by a group",
    "young": "by someone young",
    "adult": "by an adult",
    "street": "in the street",
    "transport": "on public transport",
    "station or stop": "at a station or stop",
    "private place": "in a home or other private place",
    "shops": "at shops or markets",
    "neighbourhood": "in the neighbourhood",
    "bush": "in bushes or open ground",
    "parking": "in a car park",
    "school": "at a school or college",
    DAY: "by day",
    NIGHT: "in the evening or at night",
}
_COLUMNS = ["form", "aspect", "value", "count", "total", "other_count", "other_total"]
_ON_DAYS = ["day_count", "days", "other_day_count", "other_days"]


def compare_forms(rows: pd.DataFrame, forms: Sequence[str]) -> pd.DataFrame:
    """A row for each `form`, `aspect` and `value`.

    `count` of the form's `total` reports that tell the aspect give this value: `share`, from `low` to `high`. The same
    with `other_` for reports of other forms only. Intervals, `p` and `verdict` count a place and day once.
    """
    occasions = occasions_of(rows)
    of_form = {form: has(rows, form).to_numpy() for form in forms}
    any_form = np.any([np.zeros(len(rows), bool), *of_form.values()], axis=0)
    found: list[tuple[Any, ...]] = []
    for aspect in ASPECTS:
        codes, values = pd.factorize(rows[aspect].mask(rows[aspect] == ""), sort=True)
        for form, mine in of_form.items():
            compared = any_form & rows[form].notna().to_numpy() & (codes >= 0)
            (other_counts, counts), (other_days, days) = _tally(
                mine[compared], codes[compared], occasions[compared], len(values)
            )
            found += [
                (
                    *(form, aspect, value, counts[at], counts.sum(), other_counts[at], other_counts.sum()),
                    *(days[at], days.sum(), other_days[at], other_days.sum()),
                )
                for at, value in enumerate(values)
                if counts.sum()
            ]
    table = pd.DataFrame(found, columns=[*_COLUMNS, *_ON_DAYS]).astype(dict.fromkeys(_COLUMNS[3:], int))
    table = table.astype(dict.fromkeys(_ON_DAYS, float)).round({"days": 0, "other_days": 0})
    for side in ("", "other_"):
        share = table[f"{side}share"] = table[f"{side}count"] / table[f"{side}total"].clip(lower=1)
        table[f"{side}low"], table[f"{side}high"] = wilson(share * table[f"{side}days"], table[f"{side}days"])
    tested = table[(table[["days", "other_days"]] >= MIN_DAYS).all(axis="columns") & (table["value"] != "other")]
    # Doubled, as for a test either way: fewer of one answer shows here as more of another.
    table["p"] = pd.Series(2 * chance_of_more(*(tested[name] for name in _ON_DAYS)), tested.index).clip(upper=1)
    stands = discoveries(table["p"]) & (table["share"] > table["other_share"])
    table["verdict"] = np.select([table["p"].isna(), stands], [TOO_FEW, MORE], UNCLEAR)
    return table.drop(columns=["day_count", "other_day_count"])


def findings(comparisons: pd.DataFrame) -> pd.DataFrame:
    """The comparisons that stand after false discoveries are controlled, surest first."""
    return comparisons[comparisons["verdict"] == MORE].sort_values("p", kind="stable")


def occasions_of(rows: pd.DataFrame) -> np.ndarray:
    """A number for each place and day. An undated report stands alone, or a file without dates could say nothing."""
    where = rows[["latitude", "longitude"]].round(2).assign(city=rows["city"], day=rows["day"])
    numbers = where.groupby(list(where), dropna=False).ngroup().to_numpy()
    return np.where(rows["day"].isna(), len(rows) + np.arange(len(rows)), numbers)


def _tally(sides: np.ndarray, codes: np.ndarray, occasions: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Reports, and days, by side and value. A day's reports share it, whichever side they are on."""
    slots, weights = sides * size + codes, 1 / np.bincount(occasions)[occasions]
    return np.bincount(slots, minlength=2 * size).reshape(2, size), np.bincount(slots, weights, 2 * size).reshape(
        2, size
    )


def reports_behind(comparison: Any, rows: pd.DataFrame) -> pd.DataFrame:
    return rows[has(rows, comparison.form) & (rows[comparison.aspect] == comparison.value)]


def source_mix(rows: pd.DataFrame) -> str:
    """Where the answers to every aspect came from, as a sentence."""
    sources = pd.concat([rows.loc[rows[aspect] != "", f"by_{aspect}"].astype("str") for aspect in ASPECTS])
    shares = sources.replace(CLOCK, "from a clock").value_counts(normalize=True)
    parts = ", ".join(f"{share:.0%} {source}" for source, share in shares.items())
    return f"Who, where and when: {parts}." if parts else "No story here gives its circumstances."


def value_in_words(aspect: str, value: str) -> str:
    """
    >>> value_in_words("place_type", "park"), value_in_words("harasser_role", "teacher")
    ('in a park', 'by a teacher')
    """
    return _PHRASES.get(value) or f"{'by' if aspect == 'harasser_role' else 'in'} a {value}"


def headline(comparisons: pd.DataFrame, form: str) -> str:
    """What most sets a form apart, with the surest finding of each aspect."""
    own, name = comparisons[comparisons["form"] == form], form_in_words(form)
    surest = findings(own).drop_duplicates("aspect").head(3)
    if phrases := [value_in_words(*pair) for pair in zip(surest["aspect"], surest["value"], strict=True)]:
        return f"More often than others, reports of {name} tell of harassment {listed(phrases)}."
    if own["p"].notna().any():
        return f"The circumstances of {name} show no clear difference from those of other forms."
    return f"There are too few reports to tell how the circumstances of {name} differ from those of other forms."


def finding_in_words(comparison: Any) -> str:
    """A row of `findings` as a sentence with no figure in it."""
    circumstance = value_in_words(comparison.aspect, comparison.value)
    return f"Reports of {form_in_words(comparison.form)} more often tell of harassment {circumstance} than others do."


def figures_in_words(comparison: Any) -> str:
    return (
        f"{comparison.count:,} of the {comparison.total:,} that {_SAYS[comparison.aspect]} ({comparison.share:.0%}, "
        f"likely {comparison.low:.0%} to {comparison.high:.0%}), against {comparison.other_count:,} of "
        f"{comparison.other_total:,} ({comparison.other_share:.0%})."
    )
