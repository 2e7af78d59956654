"""The brief's bar charts, as what to draw. The page, the Word file and the pictures draw the same ones."""

from typing import NamedTuple

from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, COLUMN, NUMBER, ROLE, SETTING, TIME, WEEKDAY, Figure

COLOUR = "#7a72b8"
_FILE_NAMES = {CATEGORY: "categories", TIME: "times", WEEKDAY: "weekdays"}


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


def chart_rows(words: Words) -> list[list[Chart]]:
    """Give the charts that have a figure, in rows of those that belong side by side."""
    _, summary = words.language, words.summary
    categories = summary.table(CATEGORY)
    notes = [_("One report may describe several kinds."), words.glossary(each.trait for each in categories)]
    told = _("Only where the report says.")
    titles = {
        CATEGORY: (_("What is reported"), " ".join(filter(None, notes))),
        TIME: (_("At what time"), ""),
        WEEKDAY: (_("On which days"), _("A date may be the day of reporting.")),
        SETTING: (_("In what type of place"), told),
        ROLE: (_("Who did it"), told),
        NUMBER: (_("How many did it"), told),
    }
    charts = [
        _chart(words, _FILE_NAMES.get(kind, kind.replace("_", "-")), title, figures, note)
        for kind, (title, note) in titles.items()
        if (figures := summary.table(kind))
    ]
    headers = dict.fromkeys(each.trait.label for each in summary.table(COLUMN))
    own = [
        _chart(
            words,
            f"column-{number}",
            _.own(header),
            [each for each in summary.table(COLUMN) if each.trait.label == header],
        )
        for number, header in enumerate(headers, 1)
    ]
    first = [each for each in charts if each.name in _FILE_NAMES.values()]
    return list(filter(None, [first, charts[len(first) :], own]))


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
    longest = max(each.reports for each in figures)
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
