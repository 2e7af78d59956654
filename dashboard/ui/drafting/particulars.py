"""Boxes for where and when, each with what the story mentions."""

from collections.abc import Callable, Iterable
from datetime import date, time
from functools import partial
from typing import Any

import streamlit as st

from safecity.drafting.draft import time_in_words
from safecity.drafting.particulars import Mention
from safecity.messages import msg
from safecity.phrases import full_date, in_a_row, in_quotes
from ui import controls
from ui.components import text

# Far wider than any true date: the box drops one outside its range without a word, and keeps the earlier.
_EARLIEST, _LATEST = date(1900, 1, 1), date(2199, 12, 31)


def ask_place(slot: controls.Slot[Any], mentions: Iterable[Mention[str]]) -> None:
    """Draw the box for the place's name."""
    controls.words(msg("Name of the place"), slot)
    offer(slot, mentions)


def ask_day(slot: controls.Slot[Any], mentions: Iterable[Mention[date]]) -> None:
    """Draw the box for the day on which it happened."""
    controls.day(msg("Date"), slot, _EARLIEST, _LATEST)
    offer(slot, mentions, full_date)


def ask_clock(slot: controls.Slot[Any], mentions: Iterable[Mention[time]]) -> None:
    """Draw the box for the time at which it happened."""
    controls.clock(msg("Time"), slot)
    offer(slot, mentions, time_in_words)


def offer(slot: controls.Slot[Any], mentions: Iterable[Mention[Any]], show: Callable[[Any], str] = str) -> None:
    """Draw each mention that the slot does not hold as a button, beside the words that it comes from."""
    for value, words in mentions:
        if value != slot.value:
            with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
                # Translators: a button that puts a suggested date, time, place or person into the form.
                label = msg("Use {suggestion}", suggestion=show(value))
                controls.action(label, partial(slot.set, value), slot.name, value)
                if words != value:
                    source([words])


def source(passages: Iterable[str]) -> None:
    """Draw the words of her story that a mention comes from."""
    # Translators: {words} are quoted from her own story.
    text.small(msg("From: {words}", words=in_a_row(map(in_quotes, passages))))
