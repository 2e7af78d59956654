"""Putting back what she had typed and not yet sent when the lock closed, as `lock.js` read it from the page."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from datetime import date, time
from typing import Any

import streamlit as st

from ui import state
from ui.translation import say

Fields = dict[str, Any]


def put_into_form(key: str, widget: Callable[..., Any], call: inspect.BoundArguments) -> None:
    """Make what a form's widget held its starting value."""
    if not (fields := _take(key)):
        return
    state.put_back_so_far()[key] = fields
    given = call.arguments
    widget_name = widget.__name__
    labels = [say(str(given.get("format_func", str)(each))) for each in given.get("options", ())]
    with suppress(ValueError):
        if widget_name == "checkbox":
            given["value"] = fields["ticked"] == 0
        elif widget_name == "radio":
            if 0 <= fields["ticked"] < len(labels):
                given["index"] = fields["ticked"]
        elif widget_name == "selectbox":
            given["index"] = labels.index(fields["text"])
        elif widget_name == "multiselect":
            by_label = dict(zip(labels, given["options"], strict=True))
            given["default"] = [by_label[each] for each in dict.fromkeys(fields["chosen"]) if each in by_label]
        else:
            given["value"] = _typed(widget, fields, given.get("min_value"), given.get("max_value"))


def put_into_session(
    key: str, widget: Callable[..., Any], shown: Any, save: Callable[[Any], object], low: Any = None, high: Any = None
) -> None:
    """Save what a box outside a form held, if that is not what it is to show, and draw the page again."""
    if not (fields := _take(key)):
        return
    try:
        typed = _typed(widget, fields, low, high)
    except ValueError:
        return
    if typed != shown:
        save(typed)
        # What stands above the box was made from the old value. Forms there will need their fields once more.
        state.session().unsent |= state.put_back_so_far()
        st.rerun()


def _take(key: str) -> Fields | None:
    """Give what a widget held, once, and only to someone who has unlocked her work again."""
    session = state.session()
    return None if session.put_away else session.unsent.pop(key, None)


def _typed(widget: Callable[..., Any], fields: Fields, low: Any, high: Any) -> Any:
    """Give the text, number, date or time in a box. Raises `ValueError` for half of one, or one out of bounds."""
    widget_name = widget.__name__
    parts = fields["parts"]
    value: Any
    if widget_name in ("text_input", "text_area"):
        return fields["text"]
    if widget_name == "number_input":
        value = int(fields["text"])
    elif not any(part.isdigit() for part in parts.values()):
        return None
    elif widget_name == "date_input":
        value = date(*(int(parts.get(name, "")) for name in ("year", "month", "day")))
    else:
        value = time(int(parts.get("hour", "")), int(parts.get("minute", "")))
    if (low is not None and value < low) or (high is not None and value > high):
        raise ValueError("out of bounds")
    return value
