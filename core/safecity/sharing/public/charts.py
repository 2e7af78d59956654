"""The brief's bar charts, as what to draw. The page, the Word file and the pictures draw the same ones."""

from itertools import groupby
from typing import NamedTuple

from safecity.messages import NOTHING, Message, msg
from safecity.phrases import in_a_row, isolated, sentences
from safecity.sharing.public.phrasing import bracketed, only_if
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import (
    CATEGORY,
    CIRCUMSTANCE_ASPECTS,
    COLUMN,
    NUMBER,
    ROLE,
    SETTING,
    TIME,
    WEEKDAY,
    Figure,
)

COLOUR = "#7a72b8"


class Bar(NamedTuple):
    """One figure of a chart."""

    label: Message
    amount: Message
    length: float
    """From 0 to 1."""
    colour: str = COLOUR
    is_predicted: bool = False


class BarChart(NamedTuple):
    """Some figures of one aspect."""

    name: str
    """For its file."""
    title: Message
    bars: list[Bar]
    note: Message = NOTHING


def charts_of(words: Words) -> list[BarChart]:
    """Give the charts that have a figure."""
    summary, charts = words.summary, []
    has_own = any(not each.is_apart for each in summary.table(CATEGORY))
    for name, title, is_apart in (
        ("categories", msg("What is reported"), False),
        ("readings", msg("Also read in the stories") if has_own else msg("What is reported"), True),
    ):
        figures = [each for each in summary.table(CATEGORY) if each.is_apart == is_apart]
        several = only_if(not is_apart, msg("One report may describe several kinds."))
        note = sentences(several, words.glossary(each.trait for each in figures))
        charts.append(_chart(words, name, title, figures, note))
    told = msg("Reports that do not say are not counted here.")
    others = {
        TIME: ("times", msg("At what time"), NOTHING),
        WEEKDAY: ("weekdays", msg("On which days"), msg("Some dates may be those of the report, not of the incident.")),
        SETTING: ("place-type", msg("In what type of place"), told),
        ROLE: ("harasser-role", msg("Who did it"), told),
        NUMBER: ("harasser-number", msg("Alone or in a group"), told),
    }
    charts += [
        _chart(words, name, title, summary.table(aspect), note) for aspect, (name, title, note) in others.items()
    ]
    for number, (header, answers) in enumerate(groupby(summary.table(COLUMN), lambda each: each.trait.label), 1):
        charts.append(_chart(words, f"column-{number}", isolated(header), list(answers)))
    return [chart for chart in charts if chart.bars]


def place_chart(words: Words) -> BarChart:
    """Chart the first part of the list of places."""
    first, bars = words.summary.foremost, []
    for rank, place in enumerate(first, 1):
        label = in_a_row([rank, words.name(place)], ". ")
        label = bracketed(label, msg("few or no recent reports")) if place.is_quiet else label
        bars.append(Bar(label, words.about(place.reports), place.reports / first[0].reports))
    return BarChart("places", msg("Places most reported"), bars, words.under_the_list())


def _chart(words: Words, name: str, title: Message, figures: list[Figure], note: Message = NOTHING) -> BarChart:
    # Few stories say who it was. Drawn against each other, ten guards among 120 reports would fill the chart.
    wholes = [each.out_of for each in figures if each.trait.aspect in CIRCUMSTANCE_ASPECTS]
    aspects = {each.trait.aspect for each in figures}
    alike = words.summary.table(CATEGORY) if CATEGORY in aspects else figures
    longest = max([*wholes, *(each.reports for each in alike)], default=0)
    bars = [
        Bar(
            words.label(each.trait),
            words.amount(each),
            each.reports / longest,
            each.colour or COLOUR,
            each.is_predicted,
        )
        for each in figures
    ]
    return BarChart(name, title, bars, note)
