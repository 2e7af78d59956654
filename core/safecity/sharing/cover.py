"""The organisation's own words in a brief: its title, note and requests."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from safecity.analysis.filters import Filters
from safecity.errors import SafeCityError
from safecity.sharing.contents import MOST_REQUESTS, Contents

LIMITS = {"title": 90, "organisation": 70, "note": 700}
REQUEST_LIMITS = {"to": 60, "action": 200}
"""The characters for which the pages have room."""
VERIFIED = ("none", "some", "all")
_NOTE_WIDTH, _NOTE_LINES = 105, 7


class Request(NamedTuple):
    """What she asks of whom, and by when."""

    to: str = ""
    action: str = ""
    """With `to`, blank where the suggestion's own words stand, in whichever language the brief has."""
    by: date | None = None
    basis: str = ""
    """The key of the suggestion that it began from, whose figures are printed under it."""


@dataclass(frozen=True)
class Cover:
    """All that a brief says on the user's word. Raises `SafeCityError` for more than it has room for."""

    title: str = ""
    organisation: str = ""
    note: str = ""
    written: date = field(default_factory=date.today)
    verified: str = "none"
    """How many of the reports the organisation has checked: one of `VERIFIED`."""
    requests: tuple[Request, ...] | None = None
    """None until she has changed the suggested ones."""

    def __post_init__(self) -> None:
        texts = [(name, getattr(self, name), limit) for name, limit in LIMITS.items()]
        for request in self.requests or ():
            texts += [("addressee", request.to, REQUEST_LIMITS["to"])]
            texts += [("request", request.action, REQUEST_LIMITS["action"])]
            if not (request.basis or (request.to.strip() and request.action.strip())):
                raise SafeCityError("A request needs both an addressee and what you ask of them.")
        for name, text, limit in texts:
            if len(text) > limit:
                raise SafeCityError(f"The {name} has {len(text):,} characters, and the brief has room for {limit}.")
        if len(self.requests or ()) > MOST_REQUESTS:
            raise SafeCityError(f"The brief has room for {MOST_REQUESTS} requests.")

    @classmethod
    def saved(cls, entries: Mapping[str, str], brief: str) -> "Cover":
        """Give the cover of one brief, named by `brief_key`, from `Edits.cover`."""
        title, organisation, note = (entries.get(_entry(name, brief), "") for name in LIMITS)
        stored = json.loads(entries.get(_entry("requests", brief), "null"))
        requests = stored and tuple(Request(to, ask, by and date.fromisoformat(by), key) for to, ask, by, key in stored)
        verified = entries.get(_entry("verified", brief), "none")
        return cls(title, organisation, note, verified=verified, requests=None if stored is None else tuple(requests))

    def entries(self, brief: str) -> dict[str, str]:
        """Give the changes to `Edits.cover` that make this the cover of one brief."""
        texts = {name: getattr(self, name) for name in (*LIMITS, "verified")}
        texts["requests"] = json.dumps(self.requests, default=str, ensure_ascii=False)
        return {_entry(name, brief): text for name, text in texts.items()}

    def asking(self, contents: Contents) -> Contents:
        """Give contents that ask for the figures behind her requests, and no others."""
        bases = None if self.requests is None else tuple(each.basis for each in self.requests if each.basis)
        return replace(contents, requests=bases)

    @property
    def note_lines(self) -> list[str]:
        """As typed, as far as the first page has room; beyond that, lines run on."""
        lines = [line for line in self.note.splitlines() if line.strip()]
        fits = sum(-(-len(line) // _NOTE_WIDTH) for line in lines) <= _NOTE_LINES
        return lines if fits else [" ".join(lines)]


def brief_key(ground: str, filters: Filters) -> str:
    """Name a brief by its city or area and its other filters, so that its cover never stands over other figures."""
    narrowing = filters.anywhere()
    if narrowing == Filters():
        return ground
    said = repr((narrowing, sorted(narrowing.ids or ())))
    return f"{ground}:{hashlib.sha256(said.encode()).hexdigest()[:12]}"


def _entry(name: str, brief: str) -> str:
    return f"{name}:{brief}" if brief and name != "organisation" else name
