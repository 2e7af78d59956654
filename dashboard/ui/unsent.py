"""Putting back what she had typed and not yet sent when the lock closed, as `lock.js` read it from the page."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

from ui import state
from ui.translation import say

Fields = dict[str, Any]


def take(key: str) -> Fields | None:
    """Give what a widget held, once, and only to someone who has unlocked her work again."""
    session = state.session()
    return None if session.put_away else session.unsent.pop(key, None)


def put_back(widget: Callable[..., Any], call: inspect.BoundArguments, fields: Fields) -> None:
    """Make what a widget held its starting value."""
    given, widget_name, text = call.arguments, widget.__name__, fields["text"]
    # Half a date or a number is none.
    with suppress(KeyError, ValueError):
        if widget_name in ("text_input", "text_area"):
            given["value"] = text
        elif widget_name == "checkbox":
            given["value"] = fields["ticked"] == 0
        elif widget_name == "radio" and 0 <= fields["ticked"] < len(given["options"]):
            given["index"] = fields["ticked"]
        elif widget_name == "selectbox":
            given["index"] = [say(str(given.get("format_func", str)(each))) for each in given["options"]].index(text)
        elif widget_name == "date_input":
            day = date(*(int(fields["parts"][part]) for part in ("year", "month", "day")))
            if (given.get("min_value") or day) <= day <= (given.get("max_value") or day):
                given["value"] = day
