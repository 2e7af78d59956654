"""The brief's bar charts, as what to draw. The page and the images for slides draw the same ones."""

from typing import NamedTuple

from safecity.analysis.patterns.contrast_wording import ASPECT_NAMES
from safecity.phrases import opening
from safecity.sharing.summary import ALL_DAYS, MOST, Figure
from safecity.sharing.tables import ASPECTS
from safecity.sharing.wording import Words

_COLOUR = "#7a72b8"


class Bar(NamedTuple):
    """One figure of a chart."""

    label: str
    amount: str
    length: float
    """From 0 to 1."""
    colour: str
    is_predicted: bool
    is_to_scale: bool
    """False where a word stands for a withheld count. It is drawn as an outline, as long as its rank allows."""


class Chart(NamedTuple):
    """Some figures, largest first."""

    name: str
    """For its file."""
    title: str
    bars: list[Bar]


def category_chart(words: Words) -> Chart:
    """Chart the reports of each category."""
    _, figures = words.language, words.summary.table("categories")
    return _chart(words, "categories", _("What is reported"), figures, [words.label(each.category) for each in figures])


def time_chart(words: Words) -> Chart:
    """Chart the reports by time of day."""
    _, figures = words.language, words.summary.table("times", weekdays=ALL_DAYS)
    return _chart(words, "times", _("When"), figures, [opening(words.time(each.time)) for each in figures])


def circumstance_charts(words: Words) -> list[Chart]:
    """Chart each circumstance that has a figure."""
    tables = {aspect: words.summary.table("circumstances", aspect=aspect) for aspect in ASPECTS}
    return [
        _chart(
            words,
            aspect.replace("_", "-"),
            words.language(ASPECT_NAMES[aspect]),
            figures,
            [*map(words.answer, figures)],
        )
        for aspect, figures in tables.items()
        if figures
    ]


def column_charts(words: Words) -> list[Chart]:
    """Chart each of the file's own columns that the user chose, and that has a figure."""
    tables = {header: words.summary.table("columns", aspect=header) for header in words.summary.contents.columns}
    return [
        _chart(words, f"column-{number}", header, figures, [*map(words.answer, figures)])
        for number, (header, figures) in enumerate(tables.items(), 1)
        if figures
    ]


def _chart(words: Words, name: str, title: str, figures: list[Figure], labels: list[str]) -> Chart:
    counts = [figure.reports for figure in figures if isinstance(figure.reports, int)]
    longest = max(counts, default=1)
    if figures and not isinstance(figures[0].reports, int):
        longest = (words.summary.reports or 1) if figures[0].reports == MOST else round(1.25 * longest)
    bars, length = [], 1.0
    for figure, label in zip(figures, labels, strict=True):
        length = figure.reports / longest if isinstance(figure.reports, int) else length
        colour = words.summary.categories[figure.category].colour if figure.category else _COLOUR
        bars.append(Bar(label, words.marked(figure), length, colour, figure.predicted, isinstance(figure.reports, int)))
    return Chart(name, title, bars)
