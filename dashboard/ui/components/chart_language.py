"""What makes a Plotly figure speak the language in use, and run its way."""

from typing import Any

from babel.dates import get_day_names, get_month_names
from babel.numbers import get_decimal_symbol, get_group_symbol

from safecity.exports.figure_style import Spec, plain
from safecity.messages import Message, msg
from ui.translation import language, say


def runs_backwards() -> bool:
    """Tell whether the language runs from right to left."""
    return language().direction == "rtl"


def label(words: str) -> str:
    """Translate and escape words for a figure. Plotly lays out from the left, so other scripts are fenced in."""
    if not runs_backwards():
        return plain(say(words))
    fence = "\N{RIGHT-TO-LEFT ISOLATE}" if isinstance(words, Message) else "\N{FIRST STRONG ISOLATE}"
    return f"{fence}{plain(say(words))}\N{POP DIRECTIONAL ISOLATE}"


def from_the_start(figure: Spec, span: tuple[float, float] | None = None) -> Spec:
    """Start the horizontal axis, over any `span`, where a line of text starts, with the rows' labels there."""
    across, up = (figure["layout"].setdefault(axis, {}) for axis in ("xaxis", "yaxis"))
    if span:
        across["range"] = span[::-1] if runs_backwards() else span
    elif runs_backwards():
        across["autorange"] = "reversed"
    up["side"] = "right" if runs_backwards() else "left"
    return figure


def locale_config() -> dict[str, Any]:
    """Give Plotly the language's months, separators and buttons, since it comes with English alone."""
    locale = language().locale
    months, days = (
        {width: dict(names(width, locale=locale)) for width in ("wide", "abbreviated")}
        for names in (get_month_names, get_day_names)
    )
    sunday_first = (6, *range(6))
    formats = {
        "months": [months["wide"][at] for at in range(1, 13)],
        "shortMonths": [months["abbreviated"][at] for at in range(1, 13)],
        "days": [days["wide"][at] for at in sunday_first],
        "shortDays": [days["abbreviated"][at] for at in sunday_first],
        "dayMonth": label("%-d %b"),
        "dayMonthYear": label("%-d %b %Y"),
        "decimal": get_decimal_symbol(locale),
        "thousands": get_group_symbol(locale),
    }
    buttons = {"Zoom in": msg("Zoom in"), "Zoom out": msg("Zoom out"), "Reset axes": msg("Show all")}
    dictionary = {name: say(words) for name, words in buttons.items()}
    return {"locale": "own", "locales": {"own": {"format": formats, "dictionary": dictionary}}}
