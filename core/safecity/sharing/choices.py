"""How the user's choices for her briefs are saved among a dataset's edits, and read back.

Her title and note are kept for each language. Her findings and requests are kept for each audience.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from safecity.analysis.filters import Filters
from safecity.analysis.patterns.asks import PUBLIC
from safecity.messages import Language
from safecity.reports import columns as col
from safecity.reports.dataset import Edits
from safecity.sharing.contents import Contents
from safecity.sharing.cover import Cover, Request
from safecity.sharing.summary import MINIMUM
from safecity.translations.offered import Languages

_STORED_LANGUAGE = "catalogue:"
"""With a language's code after it, the key in `Edits.brief_choices` of a .po file that is kept with the dataset."""
_FOR_EVERY_BRIEF = ("organisation", "contact")
_BY_LANGUAGE = (*_FOR_EVERY_BRIEF, "title", "note")
_BY_AUDIENCE = ("findings", "requests")


@dataclass(frozen=True)
class Choices:
    """All that decides a brief, apart from its reports."""

    contents: Contents
    cover: Cover
    language: Language
    minimum: int
    brief: str = ""
    """Which of the dataset's briefs the cover belongs to."""

    @classmethod
    def saved(
        cls,
        edits: Edits,
        filters: Filters,
        languages: Languages | None = None,
        of_the_app: str = "en",
        **overrides: Any,
    ) -> "Choices":
        """Read her choices for the brief on some reports. Until she chooses a language, it is that `of_the_app`.

        `overrides` replace the `language`, the `minimum` and fields of `Cover` and `Contents`; to a set, they add.
        """
        stored = edits.brief_choices
        language = overrides.get("language") or _saved_language(edits, languages or Languages(), of_the_app)
        audience = overrides.get("audience") or stored.get("audience", PUBLIC)
        # Dates only move a series of briefs along, so they have no say in whose words stand over it.
        briefs = _brief_key(replace(filters, since=None, until=None)), _brief_key(filters)
        cover = _saved_cover(edits.cover, briefs, language.code, audience)
        own = {each.name: overrides[each.name] for each in fields(Cover) if each.name in overrides}
        chosen = {each.name: (stored | overrides).get(each.name, each.default) for each in fields(Contents)}
        chosen = {name: tuple(value) if isinstance(value, list) else value for name, value in chosen.items()}
        approved = [name for name, may in edits.approved_names.items() if may]
        chosen["approved"] = frozenset([*approved, *overrides.get("approved", ())])
        chosen["public_sources"] = frozenset([*edits.public_sources, *overrides.get("public_sources", ())])
        minimum = overrides.get("minimum") or stored.get("minimum", MINIMUM)
        cover = replace(cover, **{"logo": stored.get("logo", "")} | own)
        return cls(Contents(**chosen), cover, language, minimum, briefs[0])

    def entries(self, **changes: Any) -> dict[str, str]:
        """Give the entries of `Edits.cover` that change some fields of the cover. Raises `SafeCityError` as it does."""
        replace(self.cover, **changes)
        code = self.language.code
        texts = dict(changes)
        if "findings" in changes:
            texts["findings"] = json.dumps(changes["findings"], ensure_ascii=False)
        if "requests" in changes:
            requests = changes["requests"] and [_stored(each, code) for each in changes["requests"]]
            texts["requests"] = json.dumps(requests, default=str, ensure_ascii=False)
        return {_entry(name, self.brief, code, self.cover.audience): text for name, text in texts.items()}

    def in_another_language(self, edits: Edits, name: str) -> str:
        """Give her title or note as she wrote it for this brief in another language, if she has."""
        codes = (key.partition("@")[2].partition(":")[0] for key in edits.cover)
        entries = (_entry(name, self.brief, code) for code in codes if code not in ("", self.language.code))
        return next(filter(None, map(edits.cover.get, entries)), "")


def language_codes(edits: Edits, languages: Languages) -> list[str]:
    """List the languages that a dataset's briefs can be printed in, English first."""
    stored = [key.removeprefix(_STORED_LANGUAGE) for key in edits.brief_choices if key.startswith(_STORED_LANGUAGE)]
    return list(dict.fromkeys([*languages.brief_codes(), *stored]))


def stored_catalogue(edits: Edits, code: str) -> bytes:
    """Give the .po file of a language that is kept with a dataset; nothing if there is none."""
    return str(edits.brief_choices.get(_STORED_LANGUAGE + code, "")).encode()


def _saved_language(edits: Edits, languages: Languages, of_the_app: str) -> Language:
    chosen = edits.brief_choices.get("language", "")
    code = chosen if chosen in language_codes(edits, languages) else of_the_app
    return languages.language(code, under_hers=stored_catalogue(edits, code))


def _brief_key(filters: Filters) -> str:
    """Name a brief by its city or area and its other filters, so that its cover never stands over other figures."""
    ground = filters.area.name if filters.area else next(iter(filters.values_of(col.CITY)), "")
    narrowing = filters.anywhere()
    if narrowing == Filters():
        return ground
    said = repr((narrowing, sorted(narrowing.ids or ())))
    return f"{ground}:{hashlib.sha256(said.encode()).hexdigest()[:12]}"


def _entry(name: str, brief: str, code: str = "", audience: str = "") -> str:
    """Make a key of `Edits.cover`. One with no language or audience, as format 2 wrote them, stands for all."""
    own = code if name in _BY_LANGUAGE else audience if name in _BY_AUDIENCE else ""
    return name + f"@{own}" * bool(own) + f":{brief}" * bool(brief and name not in _FOR_EVERY_BRIEF)


def _saved_cover(entries: Mapping[str, str], briefs: tuple[str, str], code: str, audience: str) -> Cover:
    def read(name: str, usual: str = "") -> str:
        keys = [_entry(name, briefs[0], code, audience), *(_entry(name, brief) for brief in reversed(briefs))]
        if name in _FOR_EVERY_BRIEF:
            # A name or a phone number serves in any language, until she gives another.
            keys += sorted(key for key in entries if key.startswith(f"{name}@"))
        return next((entries[key] for key in keys if key in entries), usual)

    findings, requests = (json.loads(read(name, "null")) for name in _BY_AUDIENCE)
    texts: dict[str, Any] = {name: read(name) for name in _BY_LANGUAGE}
    return Cover(
        **texts,
        verified=read("verified", "none"),
        audience=audience,
        findings=None if findings is None else tuple(findings),
        requests=None if requests is None else tuple(_request(code, *each) for each in requests),
    )


def _stored(request: Request, code: str) -> list[Any]:
    words = {language: (to, action) for language, to, action in request.translations}
    shared = words.pop("", ("", ""))
    own = (request.to, request.action)
    # Words that only stand in for this language's go on following the language that they came from.
    if request.basis or own not in words.values():
        words[code] = own
    return [*shared, request.by, request.basis, words]


def _request(code: str, to: str, action: str, by: str | None, basis: str, words: Any = ()) -> Request:
    """Read a stored request in one language.

    It takes that language's `words`, else `to` and `action`. Failing both, one of her own takes another language's.
    """
    others = ({"": [to, action]} if to or action else {}) | dict(words)
    own = others.pop(code, None) or others.get("") or (("", "") if basis else next(iter(others.values())))
    translations = tuple((language, each[0], each[1]) for language, each in others.items())
    return Request(own[0], own[1], date.fromisoformat(by) if by else None, basis, translations)
