"""How the circumstances of categories differ, in sentences."""

from typing import Any

import pandas as pd

from safecity.analysis.overview import foremost, most_common
from safecity.analysis.patterns.contrasts import ASPECTS, findings
from safecity.analysis.shares import answer_share
from safecity.phrases import could_settle, count, listed, opening, percent
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.display_names import SOURCE_NAMES, value_in_words

ASPECT_NAMES = {
    col.HARASSER_ROLE: "Who",
    col.HARASSER_NUMBER: "How many",
    col.HARASSER_AGE: "Age group",
    col.PLACE_TYPE: "Type of place",
    col.DAYPART: "Time of day",
}
_FEWEST_USUAL = 3
_SAYS = {
    col.HARASSER_ROLE: "say who it was",
    col.HARASSER_NUMBER: "say how many",
    col.HARASSER_AGE: "give an age",
    col.PLACE_TYPE: "give a type of place",
    col.DAYPART: "have a time",
}


def source_mix(rows: pd.DataFrame) -> str:
    """Say where the answers to every aspect came from."""
    sources = pd.concat([rows.loc[rows[aspect] != "", col.by(aspect)].astype("str") for aspect in ASPECTS])
    parts = ", ".join(f"{number:,} {source}" for source, number in sources.map(SOURCE_NAMES).value_counts().items())
    return f"Answers on who, where and when: {parts}." if parts else "No story here gives its circumstances."


def usual_answers(rows: pd.DataFrame, subject: str = "These reports") -> tuple[str, str]:
    """Say the commonest answers to where, when and who; and then each one's share, of the reports that give one."""
    phrases, figures = [], []
    for aspect in (col.PLACE_TYPE, col.DAYPART, col.HARASSER_NUMBER):
        first = foremost(most_common(rows, aspect))
        # An answer that ties with another, or that few give, is not what the reports most often say.
        share = answer_share(rows, aspect, *first) if len(first) == 1 and first != ["other"] else None
        if share is not None and share.ratio >= 1 / 4 and share.part >= _FEWEST_USUAL:
            phrases.append(value_in_words(aspect, *first))
            figures.append(f"{opening(phrases[-1])}: {_out_of(share.part, share.whole, f'that {_SAYS[aspect]}')}.")
    if not phrases:
        return (
            f"There {'is' if len(rows) == 1 else 'are'} {count(len(rows))}, with no usual place, time or harasser.",
            "",
        )
    return f"{subject} most often tell of harassment {listed(phrases)}.", " ".join(figures)


def _out_of(part: int, whole: int, base: str) -> str:
    return f"{part:,} of the {whole:,} {base} ({percent(part, whole)})"


def headline(comparisons: pd.DataFrame, category: str, categories: Categories) -> str:
    """Say what most sets a category apart, with the surest finding of each aspect."""
    own, name = comparisons[comparisons["category"] == category], categories.in_words(category)
    surest = findings(own).drop_duplicates("aspect").head(3)
    if phrases := [value_in_words(*pair) for pair in zip(surest["aspect"], surest["value"], strict=True)]:
        return f"More often than others, reports of {name} tell of harassment {listed(phrases)}."
    if own["p"].notna().any():
        return f"The circumstances of {name} show no clear difference from those of other categories."
    return f"There are too few reports to tell how the circumstances of {name} differ from those of other categories."


def finding_in_words(category: str, aspect: str, value: str, categories: Categories) -> str:
    """Say that a category more often has one answer to an aspect, with no figure."""
    circumstance = value_in_words(aspect, value)
    reports = "Reports that the model reads as" if categories[category].is_apart else "Reports of"
    return f"{reports} {categories.in_words(category)} more often tell of harassment {circumstance} than others do."


def figures_in_words(comparison: Any) -> str:
    """Give the counts and shares of a row of `findings` as a sentence."""
    own = _out_of(comparison.count, comparison.total, f"that {_SAYS[comparison.aspect]}")
    others = _out_of(comparison.other_count, comparison.other_total, "that do")
    return f"{own}. {could_settle(comparison.low, comparison.high)} In the other categories it is {others}."
