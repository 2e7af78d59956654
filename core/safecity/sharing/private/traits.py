"""The traits that a brief counts, each on its own: categories, situations, times, circumstances and answers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, compress
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.days import separate_days
from safecity.analysis.filters import Filters
from safecity.analysis.shares import Base, Flags, Share, answer_share, category_shares, circumstance_share
from safecity.analysis.situations import find_situations, offered
from safecity.analysis.situations.counting import either_way, situation_shares
from safecity.analysis.times import finest_times
from safecity.analysis.view import has
from safecity.messages import without_controls
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, Categories, Category, name_for
from safecity.reports.clock import BANDS, DAYPARTS, WEEKDAYS
from safecity.reports.plates import holds_a_plate
from safecity.reports.reading.values.cells import yes_or_no
from safecity.reports.reading.values.tags import forms_in_tag
from safecity.reports.sources import MODEL
from safecity.sharing.contents import CIRCUMSTANCES, MOST_COLUMNS, TIMES, Contents
from safecity.sharing.private.names import TypedName
from safecity.sharing.private.noise import Tally
from safecity.sharing.summary import (
    CATEGORY,
    CIRCUMSTANCE_ASPECTS,
    COLUMN,
    NO_POLICE,
    SITUATION,
    TIME,
    WEEKDAY,
    Among,
    Figure,
    Trait,
)

_CATEGORY_BARS, _BARS, _ANSWERS = 11, 5, 4
_MIN_DAYS, _MIN_SHARE, _MANY_DAYS = 10, 1 / 3, 120
_FOR_BANDS, _FOR_WEEKDAYS = 8, 20
"""How many times the minimum it takes to fill four bands, or seven days."""
_OF_THE_POLICE = re.compile(r"(?i)\bpol[ií][cs]|पुलिस|شرطة")
_AMONG = {Base.ALL: Among.ALL, Base.TAGGED: Among.TAGGED, Base.ASKED: Among.ANSWERED, Base.TOLD: Among.ANSWERED}


@dataclass(frozen=True, eq=False)
class Counted:
    """A figure with the reports behind it."""

    figure: Figure
    members: Flags
    among: Flags
    name: str = ""
    """A category's name in the view."""


def count_traits(
    tally: Tally, categories: Categories, filters: Filters, contents: Contents, situations: pd.DataFrame
) -> tuple[list[Counted], list[TypedName]]:
    """Count every trait that enough people report and that may be printed, and list those that wait for approval."""
    named = named_categories(categories, contents)
    wanted = [name for name in filters.telling(categories) if name not in contents.without_categories]
    counted = _categories(tally, categories.where(lambda each: each.name in wanted and each.name in named), named)
    sizes = {categories.label(name): tally.size(has(tally.rows, name)) for name in wanted if name not in named}
    typed = [TypedName(label, "category", size) for label, size in sizes.items() if size >= tally.minimum]
    if TIMES not in contents.without_parts:
        # What a filter forces on every report is no finding.
        counted += _times(tally) if bears_hours(tally.rows) and not filters.times else []
        counted += _weekdays(tally) if not filters.values_of(col.WEEKDAY) else []
    if CIRCUMSTANCES not in contents.without_parts:
        for aspect in CIRCUMSTANCE_ASPECTS:
            counted += _circumstance(tally, aspect) if len(filters.values_of(aspect)) != 1 else []
        counted += _situations(tally, categories, situations) if contents.predictions else []
    for header in col.extra.names(tally.rows):
        if len(filters.values_of(col.extra(header))) != 1:
            counted += _answers(tally, header, contents, typed)
    return _each_thing_once(counted), typed


def leading_categories(counted: list[Counted]) -> dict[str, Counted]:
    """Select the categories that findings may be about, by their names in the view."""
    return {each.name: each for each in counted if each.figure.trait.aspect == CATEGORY and each.figure.is_leading}


def named_categories(categories: Categories, contents: Contents) -> dict[str, Trait]:
    """Give the categories that may be printed. One of her own goes by its label, as its name may be a reporter's."""
    named = {name: each for name, each in categories.items() if each.may_be_shared or each.label in contents.approved}
    topics = _topics(*(each.label for name, each in named.items() if name not in FORMS and not each.situation))
    return {
        name: Trait(
            CATEGORY,
            name if name in FORMS else name_for(each.label),
            _label(each),
            each.situation or topics.get(each.label, ""),
        )
        for name, each in named.items()
    }


def _label(category: Category) -> str:
    """Give a category's label. One that is still its situation's label is translated as that is."""
    situation = offered().get(category.situation)
    return situation.label if situation and situation.label == category.label else without_controls(category.label)


@lru_cache(4)
def _topics(*labels: str) -> dict[str, str]:
    """Give the situation that each of her labels names, or else the built-in category, or "".

    >>> _topics("Pushing in a crowd", "Followed from the exit", "Red cap")
    {'Pushing in a crowd': 'crowd', 'Followed from the exit': 'stalking', 'Red cap': ''}
    """
    if not labels:
        return {}
    news = [key for key, each in offered().items() if each.is_news]
    told = find_situations(pd.Series(labels, dtype="str"), news).to_numpy(bool, na_value=False)
    return {
        label: next(chain(compress(news, flags), forms_in_tag(label)), "")
        for label, flags in zip(labels, told, strict=True)
    }


def _each_thing_once(counted: list[Counted]) -> list[Counted]:
    """Drop the model's count of what a category of hers names, since a reader would take the two to disagree.

    A situation that is told more often than her category is wider than it, and stays. Only printed counts decide.
    """
    hers = [each.figure for each in counted if each.figure.trait.aspect == CATEGORY and not each.figure.is_apart]
    forms = {form for each in hers for form in forms_in_tag(each.trait.label)}

    def repeats(figure: Figure) -> bool:
        if figure.trait.aspect == SITUATION:
            return any(each.trait.topic == figure.trait.value and each.reports >= figure.reports for each in hers)
        return figure.is_apart and figure.trait.value in forms

    return [each for each in counted if not repeats(each.figure)]


def charted(counted: list[Counted], contents: Contents) -> list[Figure]:
    """Select the figures for which the charts have room."""

    def first(limit: int, aspect: str, header: str | None = None) -> list[Figure]:
        figures = (each.figure for each in counted if each.figure.trait.aspect == aspect)
        return [each for each in figures if header in (None, each.trait.label)][:limit]

    categories = first(len(counted), CATEGORY)
    charts = [[each for each in categories if not each.is_apart][:_CATEGORY_BARS]]
    charts += [
        [each for each in categories if each.is_apart][:_BARS],
        first(len(BANDS), TIME),
        first(len(WEEKDAYS), WEEKDAY),
    ]
    charts += [first(_BARS, aspect) for aspect in CIRCUMSTANCE_ASPECTS]
    charts += [first(_ANSWERS, COLUMN, without_controls(header)) for header in contents.columns[:MOST_COLUMNS]]
    return [figure for chart in charts for figure in chart]


def bears_hours(rows: pd.DataFrame) -> bool:
    """Tell whether enough reports, from enough days, have a time that can be trusted to speak for the rest."""
    days = rows.loc[(rows[col.DAYPART] != "") & ~rows[col.DOUBTED_TIME], col.DAY]
    return separate_days(days) >= (_MIN_DAYS if len(days) >= _MIN_SHARE * len(rows) else _MANY_DAYS)


def _count(tally: Tally, trait: Trait, share: Share, by: str = "", name: str = "", **more: Any) -> Iterator[Counted]:
    """Yield a trait's figure, if enough people report it. `by` is the column that says who answered."""
    if not (reports := tally.shown(share.members)):
        return
    # That a few reports could not answer would be news of those few, so they are counted as saying no.
    is_of_all = trait.value != NO_POLICE and not tally.shown(~share.among)
    among = tally.everyone if is_of_all else share.among
    out_of = tally.total if is_of_all else tally.about(among)
    base = Among.ALL if is_of_all else Among.TIMED if trait.aspect == TIME else _AMONG.get(share.base, Among.READ)
    by_model = np.asarray(tally.rows[by].array == MODEL) if by else np.full(len(among), trait.aspect == SITUATION)
    is_predicted = bool(by_model[share.members].any())
    is_most = tally.is_most(share.members, among)
    yield Counted(
        Figure(trait, min(reports, out_of), out_of, base, is_most, is_predicted, **more), share.members, among, name
    )


def _in_order(tally: Tally, counted: list[Counted]) -> list[Counted]:
    return sorted(counted, key=lambda each: (-each.figure.reports, tally.rank(each.members)))


def _categories(tally: Tally, categories: Categories, traits: dict[str, Trait]) -> list[Counted]:
    def count(category: Category, share: Share) -> Iterator[Counted]:
        members = has(tally.rows, category.name).to_numpy()
        if not np.array_equal(members, share.members):
            # The chart counts the model's answers with the tags, as the app's does, and one figure must serve both.
            share = Share.of(members, share.among | tally.rows[col.has(category.name)].notna(), Base.TAGGED_OR_READ)
        looks = {"colour": category.colour, "is_act": category.is_act, "is_searched": bool(category.search)}
        looks |= {"is_leading": category.rank == 0, "is_apart": category.is_apart}
        return _count(tally, traits[category.name], share, col.by(category.name), category.name, **looks)

    shares = category_shares(tally.rows, categories)
    return _in_order(tally, [each for name, share in shares.items() for each in count(categories[name], share)])


def _times(tally: Tally) -> list[Counted]:
    rows, trusted = tally.rows, ~tally.rows[col.DOUBTED_TIME]
    clocked = tally.about(rows[col.BAND].ne("") & trusted)
    in_bands = finest_times(rows) == col.BAND and clocked >= _FOR_BANDS * tally.minimum
    column, times = (rows[col.BAND], BANDS) if in_bands else (rows[col.DAYPART], DAYPARTS)
    shares = {time: Share.of(column == time, column.ne("") & trusted, Base.TOLD) for time in times}
    return [each for time, share in shares.items() for each in _count(tally, Trait(TIME, time), share)]


def _weekdays(tally: Tally) -> list[Counted]:
    # A campaign day's weekday is the day of the workshop, not of the harassment.
    days = tally.rows[col.WEEKDAY].mask(tally.rows[col.CAMPAIGN], "")
    if tally.about(days != "") < _FOR_WEEKDAYS * tally.minimum:
        return []
    shares = {day: Share.of(days == day, days != "", Base.TOLD) for day in WEEKDAYS}
    return [each for day, share in shares.items() for each in _count(tally, Trait(WEEKDAY, day), share)]


def _circumstance(tally: Tally, aspect: str) -> list[Counted]:
    rows = tally.rows
    values = [value for value in rows[aspect].unique() if value not in ("", "other")]
    shares = {value: circumstance_share(rows, rows[aspect] == value, aspect) for value in values}
    counted = [each for value in values for each in _count(tally, Trait(aspect, value), shares[value], col.by(aspect))]
    return _in_order(tally, counted)


def _situations(tally: Tally, categories: Categories, found: pd.DataFrame) -> list[Counted]:
    """Count each situation, but for those that a built-in category or one of hers already stands for."""
    shares, counted = situation_shares(found, tally.rows), list[Counted]()
    shares[NO_POLICE] = either_way(shares, NO_POLICE, "went_to_police")
    saved = {each.situation for each in categories.values()}
    for key, situation in offered().items():
        if not (situation.is_plain or situation.form or key in saved):
            counted += _count(tally, Trait(SITUATION, key, situation.label), shares[key], is_act=False)
    return _in_order(tally, counted)


def _answers(tally: Tally, header: str, contents: Contents, typed: list[TypedName]) -> list[Counted]:
    """Count the commonest answers in one of the file's own columns, and add those that need approval to `typed`."""
    column, counted = col.extra(header), list[Counted]()
    sizes = tally.rows.loc[tally.rows[column] != "", column].value_counts()
    for answer in map(str, sizes.index[sizes >= tally.minimum][: 3 * _ANSWERS]):
        is_no_police = _OF_THE_POLICE.search(header) and yes_or_no(answer) is False
        trait = Trait(COLUMN, without_controls(answer), without_controls(header), NO_POLICE if is_no_police else "")
        counted += [
            replace(each, name=answer)
            for each in _count(tally, trait, answer_share(tally.rows, column, answer), is_act=False)
        ]
    printable = []
    for each in _in_order(tally, counted)[:_ANSWERS]:
        name = f"{header}: {each.name}"
        if name in contents.approved or (yes_or_no(each.name) is not None and not each.name.isdigit()):
            printable.append(each)
        elif not holds_a_plate(each.name):
            typed.append(TypedName(name, "answer", tally.size(each.members)))
    return printable
