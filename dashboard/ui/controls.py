"""Every control on every page. A control shows a value that lives in the session, and holds none of its own.

Streamlit ties a widget's value to its key, and drops it when the widget is not drawn. That loses choices on a change of
page or a reload, and hands one report's answers to the next. So pages draw no input widget themselves.
Labels, options, help and placeholders are translated here, and are plain text.
"""

import hashlib
import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time
from functools import lru_cache
from typing import Any, Generic, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from safecity.messages import msg_as
from ui import events, state, unsent
from ui.components import text
from ui.translation import language, say

T = TypeVar("T")
Show = Callable[[Any], str]
_signature = lru_cache(32)(inspect.signature)


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A value in the session, and how to change it."""

    name: Hashable
    """Names it among a page's controls. It must include what the value is about, such as a report's id."""
    value: T
    set: Callable[[T], str | None]


def choice(name: Hashable, default: Any = None, *, every_dataset: bool = False) -> Slot[Any]:
    """Give one of a page's own choices, which is remembered for the open dataset or for `every_dataset` alike."""
    choices = state.session().choices if every_dataset else state.session().desk.choices
    return Slot(name, choices.get(name, default), lambda value: choices.update({name: value}))


def _key(*parts: Hashable) -> str:
    """Keys become CSS classes, so no text from a file stands in one."""
    return hashlib.sha256(repr((state.session().current, parts)).encode()).hexdigest()[:16]


def _draw(slot: Slot[Any], value: Any, widget: Callable[[str], T], looks: Hashable = None) -> T:
    """A widget that would show anything but `value` is replaced, which also makes its late messages harmless."""
    turns = state.during_visit("controls", dict[str, tuple[str, Hashable]])
    name = _key(slot.name)
    looks = (looks, language())
    key, earlier_looks = turns.get(name, ("", None))
    if not (key and events.is_on_screen(key) and events.value_of(key) == value and earlier_looks == looks):
        key = events.new_key()
    turns[name] = key, looks
    drawn = widget(key)
    events.listen(key, slot.set)
    return drawn


def _worded(widget: Callable[..., T], label: str, *arguments: Any, **options: Any) -> T:
    """Draw one of Streamlit's widgets with all its words translated, and escaped where it would read Markdown."""
    call = _signature(widget).bind(text.label(label), *arguments, **options)
    given = call.arguments
    is_a_list = widget.__name__ in ("selectbox", "multiselect")
    # Side by side, Streamlit would cut a long label short, or scroll the chosen option out of sight.
    if "wrap" in call.signature.parameters:
        given["wrap"] = True
    if is_a_list:
        given["placeholder"] = given.get("placeholder") or msg_as("in an empty drop-down list", "Choose")
    if given.get("placeholder"):
        given["placeholder"] = say(given["placeholder"])
    if given.get("help"):
        given["help"] = text.label(given["help"])
    if given.get("captions"):
        given["captions"] = list(map(text.label, given["captions"]))
    if "options" in given:
        show = given.get("format_func") or str
        word = str if is_a_list else text.escaped
        spoken = language()
        given["format_func"] = lambda option: word(spoken(show(option)))
    return widget(*call.args, **call.kwargs)


def _among(slot: Slot[Any], options: Sequence[T], *, optional: bool = False) -> T | None:
    """A choice that is not on offer just now is not forgotten, and comes back when it is."""
    return slot.value if slot.value in options else None if optional or not options else options[0]


def select(
    label: str, options: Iterable[Any], slot: Slot[Any], show: Show = str, *, optional: bool = False, **more: Any
) -> Any:
    """Draw a drop-down list. Until the user chooses it gives the first option, or if `optional`, None."""
    offered = list(options)
    value = _among(slot, offered, optional=optional)
    index = offered.index(value) if value in offered else None
    _draw(
        slot,
        value,
        lambda key: _worded(st.selectbox, label, offered, index, show, key=key, **more),
        tuple(map(show, offered)),
    )
    return value


def several(label: str, options: Iterable[T], slot: Slot[Any], show: Show = str, **more: Any) -> list[T]:
    """Draw a list from which any number can be chosen."""
    offered = list(options)
    value = [each for each in slot.value or () if each in offered]
    _draw(
        slot, value, lambda key: _worded(st.multiselect, label, offered, value, show, key=key, **more), tuple(offered)
    )
    return value


def buttons(
    label: str,
    options: Iterable[Any],
    slot: Slot[Any],
    show: Show = str,
    *,
    optional: bool = False,
    pills: bool = False,
    **more: Any,
) -> Any:
    """Draw options side by side, one of them pressed."""
    offered = list(options)
    widget = st.pills if pills else st.segmented_control
    value = _among(slot, offered, optional=optional)
    more |= {"default": value, "format_func": show, "required": not optional}
    _draw(slot, value, lambda key: _worded(widget, label, offered, key=key, **more), tuple(offered))
    return value


def radio(label: str, options: Mapping[T, str], slot: Slot[Any], **more: Any) -> None:
    """Draw radio buttons, none of them chosen until the user answers."""
    index = list(options).index(slot.value) if slot.value in options else None
    _draw(slot, slot.value, lambda key: _worded(st.radio, label, options, index, options.__getitem__, key=key, **more))


def steps(label: str, options: Sequence[T], slot: Slot[Any], show: Show = str, **more: Any) -> T:
    """Draw a slider over some options."""
    value = slot.value if slot.value in options else options[0]
    _draw(
        slot, value, lambda key: _worded(st.select_slider, label, options, value, show, key=key, **more), tuple(options)
    )
    return value


def slider(label: str, low: Any, high: Any, slot: Slot[Any], **more: Any) -> Any:
    """Draw a slider over numbers."""
    value = min(max(slot.value, low), high)
    _draw(slot, value, lambda key: _worded(st.slider, label, low, high, value, key=key, **more), (low, high))
    return value


def number(label: str, low: int, high: int, slot: Slot[int], **more: Any) -> int:
    """Draw a box for a whole number."""
    value = min(max(slot.value, low), high)
    unsent.put_into_session(_key(slot.name), st.number_input, value, slot.set, low, high)
    _draw(slot, value, lambda key: _worded(st.number_input, label, low, high, value, key=key, **more), (low, high))
    return value


def toggle(label: str, slot: Slot[Any], *, box: bool = False, **more: Any) -> bool:
    """Draw a switch, or a tick `box`."""
    value = bool(slot.value)
    widget = st.checkbox if box else st.toggle
    _draw(slot, value, lambda key: _worded(widget, label, value, key=key, **more))
    return value


def words(label: str, slot: Slot[Any], *, long: bool = False, **more: Any) -> str:
    """Draw a box for a line of text, or for a `long` one."""
    value = slot.value or ""
    widget = st.text_area if long else st.text_input
    unsent.put_into_session(_key(slot.name), widget, value, slot.set)
    _draw(slot, value, lambda key: _worded(widget, label, value, key=key, **more))
    return value.strip()


def day(label: str, slot: Slot[date | None], first: date, last: date, **more: Any) -> date | None:
    """Draw a box for a date, which may be empty."""
    value = slot.value
    bounds = min(first, value or first), max(last, value or last)
    more |= {"format": "DD/MM/YYYY"}
    unsent.put_into_session(_key(slot.name), st.date_input, value, slot.set, *bounds)
    _draw(
        slot,
        value,
        lambda key: _worded(st.date_input, label, None, *bounds, key=events.starting_at(key, value), **more),
        bounds,
    )
    return value


def clock(label: str, slot: Slot[time | None], **more: Any) -> time | None:
    """Draw a box for a time of day, which may be empty."""
    unsent.put_into_session(_key(slot.name), st.time_input, slot.value, slot.set)
    _draw(
        slot,
        slot.value,
        lambda key: _worded(st.time_input, label, None, key=events.starting_at(key, slot.value), **more),
    )
    return slot.value


def tabs(titles: Mapping[T, str], slot: Slot[Any]) -> tuple[T, DeltaGenerator]:
    """Draw tabs, and give the open one with its container. Only that one need be filled."""
    names, labels = list(titles), list(map(text.label, titles.values()))
    at = names.index(slot.value) if slot.value in titles else 0
    by_label = Slot(slot.name, labels[at], lambda label: slot.set(names[labels.index(label)]))
    drawn = _draw(by_label, labels[at], lambda key: st.tabs(labels, default=labels[at], key=key, on_change="rerun"))
    return names[at], drawn[at]


def fold(label: str, slot: Slot[Any]) -> tuple[bool, DeltaGenerator]:
    """Draw a section that folds away, and give whether it is open with its container."""
    is_open = bool(slot.value)
    return is_open, _draw(slot, is_open, lambda key: _worded(st.expander, label, is_open, key=key, on_change="rerun"))


def folded(label: str, fill: Callable[[], object]) -> None:
    """Draw a section that folds away, and `fill` it only while it is open. Use it for charts and other slow things."""
    is_open, container = fold(label, choice(label))
    if is_open:
        with container:
            fill()


def section(label: str, *, expanded: bool = False) -> DeltaGenerator:
    """Draw a section that folds away, and is filled whether or not it is open."""
    return _worded(st.expander, label, expanded)


def panel(label: str, **more: Any) -> DeltaGenerator:
    """Draw a button that opens a panel, which is filled whether or not it is open."""
    return _worded(st.popover, label, **more)


def popover(label: str) -> tuple[Slot[bool], DeltaGenerator]:
    """Draw a button that opens a panel, and give whether it is open with its container."""
    opened = state.during_visit("popovers", dict[str, bool])
    slot = Slot(("popover", label), opened.get(label, False), lambda value: opened.update({label: value}))
    return slot, _draw(
        slot,
        slot.value,
        lambda key: _worded(st.popover, label, key=events.starting_at(key, slot.value), on_change="rerun"),
    )


def pressed(label: str, **more: Any) -> bool:
    """Draw a button that only has the page drawn again, and tell whether it has just been pressed."""
    return _worded(st.button, label, **more)


def download(label: str, content: Any, *arguments: Any, **more: Any) -> None:
    """Draw Streamlit's own button that saves a file. On a page with a progress bar, use `outputs.download`."""
    _worded(st.download_button, label, content, *arguments, on_click="ignore", **more)


def action(label: str, work: Callable[[], str | None], *about: Hashable, **more: Any) -> None:
    """Draw a button that does something, once, to what it was drawn `about`. `work` may give a sentence to show."""
    key = _key(label, about)
    _worded(st.button, label, key=key, **more)
    events.listen(key, lambda _: work(), is_action=True)


def file(label: str, work: Callable[[bytes, str], str | None], *, every_dataset: bool = False, **more: Any) -> None:
    """Draw a place to drop a file, whose content and name `work` gets once. Streamlit then lets its own copy go.

    One for `every_dataset` keeps a file that is on its way while another dataset opens, as happens on unlocking.
    """
    keys = state.during_visit("files", dict[str, str])
    name = label if every_dataset else _key(label)
    key = keys.setdefault(name, events.new_key())

    def take(dropped: Any) -> str | None:
        keys.pop(name, None)
        return work(dropped.getvalue(), dropped.name)

    _worded(st.file_uploader, label, key=key, **more)
    events.listen(key, take, is_action=True, every_dataset=every_dataset)


class Form:
    """Fields that change nothing until they are sent together."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._fields: dict[Hashable, str] = {}

    def field(self, name: Hashable, widget: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        """Draw one of Streamlit's widgets, whose value is sent under `name`."""
        self._fields[name] = _key(self._key, name)
        call = _signature(widget).bind(*arguments, **options)
        unsent.put_into_form(self._fields[name], widget, call)
        _worded(widget, *call.args, key=self._fields[name], **call.kwargs)

    def submit(self, label: str, work: Callable[[dict[Any, Any]], str | None], **more: Any) -> None:
        """Draw a button that gives the fields' values to `work`."""
        key = _key(self._key, "submit", label)
        _worded(st.form_submit_button, label, key=key, **more)

        # The values are taken with the click. Read while `work` runs, they would let a second click end it unfinished.
        def sent(is_pressed: bool) -> list[dict[Any, Any]]:
            return [{name: events.value_of(each) for name, each in self._fields.items()}] if is_pressed else []

        events.listen(key, lambda values: work(*values), is_action=True, read=sent)


@contextmanager
def form(*about: Hashable, **more: Any) -> Iterator[Form]:
    """Draw a form. `about` names it, its subject and its saved values, so that it starts afresh when they change."""
    key = _key("form", about)
    with st.form(key, **more):
        yield Form(key)
