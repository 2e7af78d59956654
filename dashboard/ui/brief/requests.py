"""Choosing a brief's requests among the suggestions, rewording them, and writing new ones."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

import streamlit as st

from safecity.messages import Language, msg
from safecity.phrases import sentences
from safecity.sharing.cover import MOST_REQUESTS, REQUEST_LIMITS, TOO_MANY_REQUESTS, Request
from safecity.workspace.briefs import MadeBrief, make_brief
from ui import controls, state
from ui.brief import saving
from ui.components import text

_SUGGESTED = 6
_YEARS_AHEAD = timedelta(days=3653)
_LABELS = {"to": msg("Whom you ask"), "action": msg("What you ask")}


def choose(made: MadeBrief) -> None:
    """Draw the requests to tick, and under them the ways to write and reword one."""
    picks, cover = made.brief.words.picks, made.choices.cover
    current = picks.requests
    own = {_name(each): each for each in current}
    suggested = {key: own.get(key, Request(basis=key)) for key in picks.offered_requests[:_SUGGESTED]}
    # One of her own that she has unticked stays on offer for as long as this tab is open.
    aside = controls.choice(("requests set aside", made.choices.brief, cover.audience), {})
    text.heading(msg("What you ask"))
    for name, request in (suggested | aside.value | own).items():
        label = msg("{name}: {value}", name=request.words[0], value=request.words[1])
        slot = controls.Slot(("request", cover.audience, name), name in own, partial(_pick, request, aside))
        controls.toggle(label, slot, box=True)
    if any(each[:2] in (words[1:] for words in each.translations) and not each.basis for each in current):
        text.notice(msg("One of your own requests was written for another language. Reword it for this brief."))
    _write_new(is_full=len(current) >= MOST_REQUESTS)
    is_open, fold = controls.fold(msg("Reword a request, or give it a date"), controls.choice("requests"))
    if is_open:
        with fold:
            for request in current:
                _reword(request, made.choices.language)


def _name(request: Request) -> str:
    return request.basis or f"{request.to}: {request.action}"


def _change(change: Callable[[tuple[Request, ...]], list[Request]]) -> None:
    saving.save_cover(requests=tuple(change(make_brief(state.session()).brief.words.picks.requests)))


def _pick(request: Request, aside: controls.Slot[dict[str, Request]], is_in: bool) -> None:
    _change(lambda now: [*(each for each in now if _name(each) != _name(request)), *[request] * is_in])
    others = {name: each for name, each in aside.value.items() if name != _name(request)}
    aside.set(others | ({} if is_in else {_name(request): request}))


def _write_new(*, is_full: bool) -> None:
    """It joins the brief as soon as both boxes are filled, so that no button can be forgotten."""
    is_open, fold = controls.fold(msg("Write a request of your own"), controls.choice("new request"))
    if not is_open:
        return

    def typed(name: str, words: str) -> None:
        draft = controls.choice("request draft", {})
        draft.set(parts := draft.value | {name: " ".join(words.split())})
        if all(parts.get(each) for each in REQUEST_LIMITS):
            _change(lambda now: [*now, Request(**parts)])
            draft.set({})

    with fold:
        if is_full:
            text.line(sentences(TOO_MANY_REQUESTS, msg("Untick one first.")))
            return
        for name, label in _LABELS.items():
            slot = controls.Slot(
                ("new request", name), controls.choice("request draft", {}).value.get(name), partial(typed, name)
            )
            controls.words(label, slot, max_chars=REQUEST_LIMITS[name])


def _reword(request: Request, language: Language) -> None:
    name = _name(request)
    suggested = list(map(language, Request(basis=request.basis).words))

    def save(field: str, usual: str, value: Any) -> None:
        if field != "by":
            # Words left as they were suggested go on following the brief's language.
            value = " ".join(value.split())
            value = "" if value == usual else value
        _change(lambda now: [each._replace(**{field: value}) if _name(each) == name else each for each in now])

    def slot(field: str, value: Any, usual: str = "") -> controls.Slot[Any]:
        return controls.Slot(("reworded", name, field, language.code), value, partial(save, field, usual))

    with st.container(border=True):
        for (field, label), words, usual in zip(_LABELS.items(), request.words, suggested, strict=True):
            own = slot(field, language(words), usual)
            controls.words(label, own, long=field == "action", max_chars=REQUEST_LIMITS[field])
        controls.day(msg("By when"), slot("by", request.by), date.today(), date.today() + _YEARS_AHEAD)
