"""The brief's bar charts, as what to draw. The page, the Word file and the pictures draw the same ones."""

from itertools import groupby
from typing import NamedTuple

from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, CIRCUMSTANCE_KINDS, COLUMN, NUMBER, ROLE, SETTING, TIME, WEEKDAY, Figure

COLOUR = "#7a72b8"


class Bar(NamedTuple):
    """One figure of a chart."""

    label: str
    amount: str
    length: float
    """From 0 to 1."""
    colour: str = COLOUR
    is_predicted: bool = False


class Chart(NamedTuple):
    """Some figures of one kind."""

    name: str
    """For its file."""
    title: str
    bars: list[Bar]
    note: str = ""


def charts_of(words: Words) -> list[Chart]:
    """Give the charts that have a figure."""
    _, summary, charts = words.language, words.summary, []
    has_own = any(not each.is_apart for each in summary.table(CATEGORY))
    for name, title, is_apart in (
        ("categories", _("What is reported"), False),
        ("readings", _("Also read in the stories") if has_own else _("What is reported"), True),
    ):
        figures = [each for each in summary.table(CATEGORY) if each.is_apart == is_apart]
        notes = [
            _("One report may describe several kinds.") * (not is_apart),
            words.glossary(each.trait for each in figures),
        ]
        charts.append(_chart(words, name, title, figures, " ".join(filter(None, notes))))
    told = _("Reports that do not say are not counted here.")
    others = {
        TIME: ("times", _("At what time"), ""),
        WEEKDAY: ("weekdays", _("On which days"), _("Some dates may be those of the report, not of the incident.")),
        SETTING: ("place-type", _("In what type of place"), told),
        ROLE: ("harasser-role", _("Who did it"), told),
        NUMBER: ("harasser-number", _("Alone or in a group"), told),
    }
    charts += [_chart(words, name, title, summary.table(kind), note) for kind, (name, title, note) in others.items()]
    for number, (header, answers) in enumerate(groupby(summary.table(COLUMN), lambda each: each.trait.label), 1):
        charts.append(_chart(words, f"column-{number}", _.own(header), list(answers)))
    return [chart for chart in charts if chart.bars]


def place_chart(words: Words) -> Chart:
    """Chart the first part of the list of places."""
    _, listed = words.language, words.summary.listed
    first = [each for each in listed if each.group == listed[0].group]
    bars = [
        Bar(
            f"{_.number(rank)}. {words.name(each)}" + f" ({_('few or no recent reports')})" * each.is_quiet,
            words.about(each.reports),
            each.reports / first[0].reports,
        )
        for rank, each in enumerate(first, 1)
    ]
    return Chart("places", _("Places most reported"), bars, words.under_the_list())


def _chart(words: Words, name: str, title: str, figures: list[Figure], note: str = "") -> Chart:
    # Few stories say who it was. Drawn against each other, ten guards among 120 reports would fill the chart.
    wholes = [each.out_of for each in figures if each.trait.kind in CIRCUMSTANCE_KINDS]
    kinds = {each.trait.kind for each in figures}
    alike = words.summary.table(CATEGORY) if CATEGORY in kinds else figures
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
    return Chart(name, title, bars, note)
