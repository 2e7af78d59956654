"""The brief's bar charts, as what to draw. The page, the Word file and the pictures draw the same ones."""

from itertools import groupby
from typing import NamedTuple

from safecity.messages import NOTHING, Message, msg
from safecity.phrases import in_a_row, isolated, sentences
from safecity.sharing.public.phrasing import bracketed
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, COLUMN, NUMBER, ROLE, SETTING, TIME, WEEKDAY, Figure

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
    note: Message


def charts_of(words: Words) -> list[BarChart]:
    """Give the charts that have a figure."""
    table = words.summary.table
    told = msg("Reports that do not say are not counted here.")
    own, apart = ([each for each in table(CATEGORY) if each.is_apart == is_apart] for is_apart in (False, True))
    charts = [
        ("categories", msg("What is reported"), own, msg("One report may describe several kinds.")),
        ("readings", msg("Also read in the stories") if own else msg("What is reported"), apart, NOTHING),
        ("times", msg("At what time"), table(TIME), NOTHING),
        (
            "weekdays",
            msg("On which days"),
            table(WEEKDAY),
            msg("Some dates may be those of the report, not of the incident."),
        ),
        ("place-type", msg("In what type of place"), table(SETTING), told),
        ("harasser-role", msg("Who did it"), table(ROLE), told),
        ("harasser-number", msg("Alone or in a group"), table(NUMBER), told),
    ]
    for number, (header, answers) in enumerate(groupby(table(COLUMN), lambda each: each.trait.label), 1):
        charts.append((f"column-{number}", isolated(header), list(answers), NOTHING))
    return [
        BarChart(name, title, _bars(words, figures), sentences(note, words.glossary(each.trait for each in figures)))
        for name, title, figures, note in charts
        if figures
    ]


def place_chart(words: Words) -> BarChart:
    """Chart the first part of the list of places."""
    first = words.summary.foremost
    bars = []
    for rank, place in enumerate(first, 1):
        label = in_a_row([rank, words.name(place)], ". ")
        label = bracketed(label, msg("few or no recent reports")) if place.is_quiet else label
        bars.append(Bar(label, words.about(place.reports), place.reports / first[0].reports))
    return BarChart("places", msg("Places most reported"), bars, words.under_the_list())


def _bars(words: Words, figures: list[Figure]) -> list[Bar]:
    aspect = figures[0].trait.aspect
    alike = words.summary.table(CATEGORY) if aspect == CATEGORY else figures
    # Few stories say who it was. Drawn against each other, ten guards among 120 reports would fill the chart.
    longest = max(each.out_of if aspect in (SETTING, ROLE, NUMBER) else each.reports for each in alike)
    return [
        Bar(
            words.label(each.trait),
            words.amount(each),
            each.reports / longest,
            each.colour or COLOUR,
            each.is_predicted,
        )
        for each in figures
    ]
