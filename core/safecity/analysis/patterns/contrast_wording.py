"""How the circumstances of categories differ, in sentences."""

from typing import Any

import pandas as pd

from safecity.analysis.overview import foremost, most_common
from safecity.analysis.patterns.contrasts import ASPECTS
from safecity.analysis.shares import answer_share
from safecity.analysis.wording import by_source
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import could_settle, listed, opening, percent, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.display_names import value_in_words

ASPECT_NAMES = {
    # Translators: This heads a chart of who the harassers were.
    col.HARASSER_ROLE: msg("Who"),
    # Translators: This heads a chart of whether one person or a group did it.
    col.HARASSER_NUMBER: msg("How many"),
    col.HARASSER_AGE: msg("Age group"),
    col.PLACE_TYPE: msg("Type of place"),
    col.DAYPART: msg("Time of day"),
}
_FEWEST_USUAL = 3


def source_mix(rows: pd.DataFrame) -> Message:
    """Say where the answers to every aspect came from; "" if there are none."""
    sources = pd.concat([rows.loc[rows[aspect] != "", col.by(aspect)].astype("str") for aspect in ASPECTS])
    return (
        msg("Who, where and when: {sources}.", sources=by_source(sources.value_counts())) if len(sources) else NOTHING
    )


def usual_answers(rows: pd.DataFrame, category: str = "") -> tuple[Message, Message]:
    """Say the commonest answers to where, when and who; and then each one's share, of the reports that give one.

    `category` names, as within a sentence, the one that all the reports are in.
    """
    phrases, figures = [], []
    for aspect in (col.PLACE_TYPE, col.DAYPART, col.HARASSER_NUMBER):
        first = foremost(most_common(rows, aspect))
        # An answer that ties with another, or that few give, is not what the reports most often say.
        share = answer_share(rows, aspect, *first) if len(first) == 1 and first != ["other"] else None
        if share is not None and share.ratio >= 1 / 4 and share.part >= _FEWEST_USUAL:
            phrases.append(value_in_words(aspect, *first))
            figures.append(_figure(aspect, first[0], share.part, share.whole))
    if not phrases:
        return msg("These reports show no usual place, time or harasser."), NOTHING
    values = {"category": category, "settings": listed(phrases)}
    # Translators: {settings} is a list such as "in the street, by day and by a group".
    of_one = msg("Reports of {category} most often tell of harassment {settings}.", **values)
    # Translators: {settings} is a list such as "in the street, by day and by a group".
    of_all = msg("These reports most often tell of harassment {settings}.", **values)
    return of_one if category else of_all, sentences(*figures)


def _figure(aspect: str, value: str, part: int, whole: int) -> Message:
    share = msg("{part} of {whole} ({percent})", part=part, whole=_telling(aspect, whole), percent=percent(part, whole))
    return msg("{name}: {value}.", name=opening(value_in_words(aspect, value)), value=share)


def _telling(aspect: str, reports: int) -> Message:
    """Name the reports that tell an aspect, as the base of a share."""
    match aspect:
        case col.HARASSER_ROLE:
            return plural("the {count} report that says who", "the {count} reports that say who", reports)
        case col.HARASSER_NUMBER:
            return plural("the {count} report that says how many", "the {count} reports that say how many", reports)
        case col.HARASSER_AGE:
            return plural("the {count} report that gives an age", "the {count} reports that give an age", reports)
        case col.PLACE_TYPE:
            return plural("the {count} report that says where", "the {count} reports that say where", reports)
    return plural("the {count} report that says when", "the {count} reports that say when", reports)


def no_difference(comparisons: pd.DataFrame, category: str) -> Message:
    """Say why nothing sets a category apart."""
    if comparisons.loc[comparisons["category"] == category, "p"].notna().any():
        return msg("There is no clear difference from the other categories.")
    return msg("There are too few reports to tell how it differs from the other categories.")


def finding_in_words(category: str, aspect: str, value: str, categories: Categories) -> Message:
    """Say that a category more often has one answer to an aspect, with no figure."""
    values = {"category": categories.in_words(category), "setting": value_in_words(aspect, value)}
    if categories[category].is_apart:
        # Translators: {setting} is a phrase such as "in a park" or "by a teacher".
        return msg(
            "Reports that the model reads as {category} more often tell of harassment {setting} than others do.",
            **values,
        )
    # Translators: {setting} is a phrase such as "in a park" or "by a teacher".
    return msg("Reports of {category} more often tell of harassment {setting} than others do.", **values)


def figures_in_words(comparison: Any) -> Message:
    """Give the counts and shares of a row of `findings` in sentences."""
    part, whole = comparison.other_count, comparison.other_total
    others = {"part": part, "whole": whole, "percent": percent(part, whole)}
    return sentences(
        _figure(comparison.aspect, comparison.value, comparison.count, comparison.total),
        could_settle(comparison.low, comparison.high),
        msg("In the other categories: {part} of {whole} ({percent}).", **others),
    )
