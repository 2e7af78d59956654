"""The traits that a brief counts, each on its own: categories, situations, times, circumstances and answers."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, compress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from safecity.analysis.days import separate_days
from safecity.analysis.filters import Filters
from safecity.analysis.shares import Base, Flags, Share, answer_share, category_shares, circumstance_share
from safecity.analysis.situations import find_situations, offered
from safecity.analysis.situations.counting import either_way, situation_shares
from safecity.analysis.times import finest_times
from safecity.analysis.view import has
from safecity.languages import ENGLISH
from safecity.messages import without_controls
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, Categories, Category, name_for
from safecity.reports.clock import BANDS, DAYPARTS, WEEKDAYS
from safecity.reports.plates import holds_a_plate
from safecity.reports.reading.values.cells import yes_or_no
from safecity.reports.reading.values.tags import forms_in_tag
from safecity.reports.sources import MODEL
from safecity.sharing.contents import CIRCUMSTANCES, MOST_COLUMNS, TIMES, Contents, TypedName
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.pool import Pool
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

_CATEGORY_BARS = 11
_BARS = 5
_ANSWERS = 4
_MIN_DAYS = 10
_MIN_SHARE = 1 / 3
_MANY_DAYS = 120
_FOR_BANDS, _FOR_WEEKDAYS = 8, 20
"""How many times the minimum it takes to fill four bands, or seven days."""
_OF_THE_POLICE = re.compile(r"(?i)\bpol[ií][cs]|पुलिस|شرطة")
_AMONG = {Base.ALL: Among.ALL, Base.TAGGED: Among.TAGGED, Base.ASKED: Among.ANSWERED, Base.TOLD: Among.ANSWERED}


class Counted(NamedTuple):
    """A figure with the reports behind it."""

    figure: Figure
    members: Flags
    name: str = ""
    """A category's name in the view, or an answer as the file has it."""


def count_traits(
    tally: Tally, pool: Pool, filters: Filters, named: Mapping[str, Trait]
) -> tuple[list[Counted], list[TypedName]]:
    """Count every trait that enough people report and that may be printed, and list those that wait for approval.

    What a filter forces on every report is no finding, and is left out.
    """
    rows = tally.rows
    categories = pool.view.categories
    contents = pool.contents
    wanted = [name for name in filters.telling(categories) if name not in contents.without_categories]
    counted = _categories(tally, [categories[name] for name in wanted if name in named], named)
    sizes = {categories.label(name): tally.size(has(rows, name)) for name in wanted if name not in named}
    typed = [TypedName(label, "category", size) for label, size in sizes.items() if size >= tally.minimum]
    if TIMES not in contents.without_parts:
        counted += _times(tally) if not filters.times else []
        counted += _weekdays(tally) if not filters.values_of(col.WEEKDAY) else []
    if CIRCUMSTANCES not in contents.without_parts:
        for aspect in CIRCUMSTANCE_ASPECTS:
            counted += _circumstance(tally, aspect) if len(filters.values_of(aspect)) != 1 else []
        counted += _situations(tally, categories, pool.situations) if contents.predictions else []
    for header in (each for each in col.extra.names(rows) if len(filters.values_of(col.extra(each))) != 1):
        for each in _answers(tally, header):
            name = f"{header}: {each.name}"
            if name in contents.approved or (yes_or_no(each.name) is not None and not each.name.isdigit()):
                counted.append(each)
            elif not holds_a_plate(each.name):
                typed.append(TypedName(name, "answer", tally.size(each.members)))
    return _each_thing_once(counted), typed


def leading_categories(counted: list[Counted]) -> dict[str, Counted]:
    """Select the categories that findings may be about, by their names in the view."""
    return {each.name: each for each in counted if each.figure.trait.aspect == CATEGORY and each.figure.is_leading}


def named_categories(categories: Categories, contents: Contents) -> dict[str, Trait]:
    """Give the categories that may be printed. One of her own goes by its label, as its name may be a reporter's."""
    named = {name: each for name, each in categories.items() if each.may_be_shared or each.label in contents.approved}
    topics = _topics(*(each.label for name, each in named.items() if name not in FORMS and not each.situation))

    def trait(name: str, category: Category) -> Trait:
        label = category.label
        situation = offered().get(category.situation)
        # A label that is still its situation's is translated as that is.
        printed = situation.label if situation and situation.label == label else without_controls(label)
        topic = category.situation or topics.get(label, "")
        return Trait(CATEGORY, name if name in FORMS else name_for(label), printed, topic)

    return {name: trait(name, each) for name, each in named.items()}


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
    """Select the figures for which the charts have room, chart by chart."""
    charts = dict[tuple[str, object], list[Figure]]()
    for figure in (each.figure for each in counted):
        aspect = figure.trait.aspect
        charts.setdefault((aspect, figure.trait.label if aspect == COLUMN else figure.is_apart), []).append(figure)
    room: dict[tuple[str, object], int | None] = {(CATEGORY, False): _CATEGORY_BARS, (CATEGORY, True): _BARS}
    room |= {(aspect, False): None for aspect in (TIME, WEEKDAY)}
    room |= {(aspect, False): _BARS for aspect in CIRCUMSTANCE_ASPECTS}
    room |= {(COLUMN, without_controls(header)): None for header in contents.columns[:MOST_COLUMNS]}
    return [figure for chart, bars in room.items() for figure in charts.get(chart, [])[:bars]]


def _count(
    tally: Tally, trait: Trait, share: Share, by_model: Any = False, name: str = "", **looks: Any
) -> list[Counted]:
    """Give a trait's figure, if enough people report it. `by_model` flags the reports that the model answered for."""
    if not (reports := tally.shown(share.members)):
        return []
    # That a few reports could not answer would be news of those few, so they are counted as saying no.
    is_of_all = trait.value != NO_POLICE and not tally.shown(~share.among)
    among = tally.everyone if is_of_all else share.among
    out_of = tally.total if is_of_all else tally.about(among)
    base = Among.ALL if is_of_all else Among.TIMED if trait.aspect == TIME else _AMONG.get(share.base, Among.READ)
    is_most = tally.is_most(share.members, among)
    is_predicted = bool((share.members & by_model).any())
    figure = Figure(trait, min(reports, out_of), out_of, base, is_most, is_predicted, **looks)
    return [Counted(figure, share.members, name)]


def _classes(
    tally: Tally, aspect: str, column: str, values: Iterable[str], base: Share, by_model: Any = False
) -> list[Counted]:
    """Count some values of a column, out of the reports that a `base` is out of."""
    codes, known = tally.rows[column].factorize()
    members = {value: codes == at for at, value in enumerate(known.tolist())}
    shares = {value: Share.of(members[value], base.among, base.base) for value in values if value in members}
    return [each for value, share in shares.items() for each in _count(tally, Trait(aspect, value), share, by_model)]


def _in_order(tally: Tally, counted: list[Counted]) -> list[Counted]:
    return sorted(counted, key=lambda each: (-each.figure.reports, tally.rank(each.members)))


def _by_model(tally: Tally, name: str) -> Flags:
    return np.asarray(tally.rows[col.by(name)].array == MODEL)


def _categories(tally: Tally, categories: list[Category], traits: Mapping[str, Trait]) -> list[Counted]:
    shares = category_shares(tally.rows, [each.name for each in categories])
    counted = []
    for category in categories:
        name = category.name
        share = shares[category.name]
        answers = tally.rows[col.has(category.name)].array
        if not np.array_equal(members := answers.to_numpy(bool, na_value=False), share.members):
            # The chart counts the model's answers with the tags, as the app's does, and one figure must serve both.
            share = Share.of(members, share.among | ~answers.isna(), Base.TAGGED_OR_READ)
        looks = {"colour": category.colour, "is_act": category.is_act, "is_searched": bool(category.search)}
        looks |= {"is_leading": category.rank == 0, "is_apart": category.is_apart}
        counted += _count(tally, traits[name], share, _by_model(tally, name), name, **looks)
    return _in_order(tally, counted)


def _times(tally: Tally) -> list[Counted]:
    """Count the times of day, if enough reports, from enough days, have a time that can speak for the rest."""
    rows = tally.rows
    trusted = ~tally.rows[col.DOUBTED_TIME].to_numpy()
    told = {name: answer_share(rows, name).within(trusted) for name in (col.DAYPART, col.BAND)}
    days = rows[col.DAY][told[col.DAYPART].among]
    if separate_days(days) < (_MIN_DAYS if len(days) >= _MIN_SHARE * len(rows) else _MANY_DAYS):
        return []
    if finest_times(rows) == col.BAND and tally.about(told[col.BAND].among) >= _FOR_BANDS * tally.minimum:
        return _classes(tally, TIME, col.BAND, BANDS, told[col.BAND])
    return _classes(tally, TIME, col.DAYPART, DAYPARTS, told[col.DAYPART])


def _weekdays(tally: Tally) -> list[Counted]:
    # A campaign day's weekday is the day of the workshop, not of the harassment.
    dated = answer_share(tally.rows, col.WEEKDAY).within(~tally.rows[col.CAMPAIGN])
    is_enough = tally.about(dated.among) >= _FOR_WEEKDAYS * tally.minimum
    return _classes(tally, WEEKDAY, col.WEEKDAY, WEEKDAYS, dated) if is_enough else []


def _circumstance(tally: Tally, aspect: str) -> list[Counted]:
    base = circumstance_share(tally.rows, tally.everyone, aspect)
    by_model = _by_model(tally, aspect)
    if aspect == col.HARASSER_ROLE:
        # In many languages any older man is an "uncle", whom the model takes for a relative.
        doubtful = by_model & (tally.rows[aspect].eq("relative") & tally.rows[col.READ_IN].ne(ENGLISH)).to_numpy()
        base = base.within(~doubtful)
    values = {*tally.rows[aspect].unique()} - {"", "other"}
    return _in_order(tally, _classes(tally, aspect, aspect, sorted(values), base, by_model))


def _situations(tally: Tally, categories: Categories, found: pd.DataFrame) -> list[Counted]:
    """Count each situation, but for those that a built-in category or one of hers already stands for."""
    shares = situation_shares(found, tally.rows)
    counted = list[Counted]()
    shares[NO_POLICE] = either_way(shares, NO_POLICE, "went_to_police")
    saved = {each.situation for each in categories.values()}
    for key, situation in offered().items():
        if situation.is_news and key not in saved:
            counted += _count(tally, Trait(SITUATION, key, situation.label), shares[key], True, is_act=False)
    return _in_order(tally, counted)


def _answers(tally: Tally, header: str) -> list[Counted]:
    """Count the commonest answers in one of the file's own columns."""
    column = col.extra(header)
    counted = list[Counted]()
    sizes = tally.rows[column].value_counts().drop("", errors="ignore")
    for answer in map(str, sizes.index[sizes >= tally.minimum][: 3 * _ANSWERS]):
        is_no_police = _OF_THE_POLICE.search(header) and yes_or_no(answer) is False
        trait = Trait(COLUMN, without_controls(answer), without_controls(header), NO_POLICE if is_no_police else "")
        counted += _count(tally, trait, answer_share(tally.rows, column, answer), name=answer, is_act=False)
    return _in_order(tally, counted)[:_ANSWERS]
