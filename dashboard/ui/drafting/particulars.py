"""Boxes for where and when, each with what the story suggests for it."""

from collections.abc import Callable, Iterable
from datetime import date, time
from functools import partial
from typing import Any

import streamlit as st

from safecity.drafting.particulars import Mention
from ui import controls
from ui.components import text

# Far wider than any true date: the box drops one outside its range without a word, and keeps the earlier.
_EARLIEST, _LATEST = date(1900, 1, 1), date(2199, 12, 31)


def ask_place(slot: controls.Slot[Any], mentions: Iterable[Mention[str]]) -> None:
    """Draw the box for the place's name."""
    controls.words("Name of the place", slot)
    offer(slot, mentions)


def ask_day(slot: controls.Slot[Any], mentions: Iterable[Mention[date]]) -> None:
    """Draw the box for the day on which it happened."""
    controls.day("Date", slot, _EARLIEST, _LATEST)
    offer(slot, mentions, lambda day: f"{day.day} {day:%B %Y}")


def ask_clock(slot: controls.Slot[Any], mentions: Iterable[Mention[time]]) -> None:
    """Draw the box for the time at which it happened."""
    controls.clock("Time", slot)
    offer(slot, mentions, lambda clock: f"{clock:%H:%M}")


def offer(slot: controls.Slot[Any], mentions: Iterable[Mention[Any]], show: Callable[[Any], str] = str) -> None:
    """Draw each suggestion that the slot does not hold as a button, beside the words that it comes from."""
    for value, words in mentions:
        if value != slot.value:
            with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
                controls.action(f"Use {show(value)}", partial(slot.set, value), slot.name, value)
                if words != value:
                    text.small(f"From: “{words}”")
