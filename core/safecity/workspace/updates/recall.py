"""Remembering how a dataset's files are read, and telling which dataset a file belongs to."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from safecity.errors import SafeCityError
from safecity.reports import columns as col
from safecity.reports.reading import Layout, Reader, ReadOptions
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.incoming import Incoming
from safecity.workspace.updates.trace import STORY, TELLING_WORDS, WORDS

Choice = tuple[str, Any]
"""A field of `ReadOptions`, and its value or one part of that."""
_UNSET = asdict(ReadOptions())
_FIRST = ("encoding", "sheet", "header_line", "columns")
"""These decide what the other choices refer to."""
_LISTS = ("keep", "no_role")
"""Choices that are made a column at a time."""
_SHARE_OF_STORIES = 0.3


def remembered(options: ReadOptions, layout: Layout) -> dict[str, Any]:
    """Give as JSON what the user chose for a file, the order of its dates, and its headers."""
    chosen = asdict(replace(options, keep=layout.keep, date_order=layout.date_order))
    given = {name: value for name, value in chosen.items() if value != _UNSET[name]}
    memory: dict[str, Any] = json.loads(
        json.dumps({"options": given, "headers": layout.headers, "personal": layout.personal})
    )
    return memory


def still_remembered(earlier: dict[str, Any], newer: dict[str, Any]) -> dict[str, Any]:
    """Give the newer file's choices, with the earlier ones that it had no use for."""
    if not newer:
        return earlier
    options = ReadOptions(**newer["options"])
    lacking = set(earlier.get("headers", ())) - set(newer["headers"])
    for name, value in _choices(earlier):
        if name in ("date_order", "statuses") or any(json.dumps(header) in json.dumps(value) for header in lacking):
            options = _with(options, (name, value))
    given = {name: value for name, value in asdict(options).items() if value != _UNSET[name]}
    return newer | {"options": given, "headers": [*newer["headers"], *sorted(lacking)]}


def recalled(content: Path | bytes, name: str, given: ReadOptions, holdings: Holdings) -> ReadOptions:
    """Add to the options `given` those of a dataset's earlier choices that fit this file."""

    def read(*choices: Choice) -> Reader | None:
        try:
            return Reader(content, name, _with(given, *choices))
        except SafeCityError:
            return None

    # The dataset's own columns stand, so that one which she dropped is not guessed back in.
    given = replace(given, keep=given.keep or ())
    choices = [*_choices(holdings.reading), *(("keep", [header]) for header in col.extra.names(holdings.reports))]
    if not choices:
        return given
    # The file's own dates beat what an earlier file's were like.
    orders = [choice for choice in choices if choice[0] == "date_order"]
    choices = [choice for choice in choices if choice not in orders]
    if not (reader := read(*choices)):
        offered, choices = choices, []
        for choice in offered:
            choices += [choice] if read(*choices, choice) else []
        reader = read(*choices)
    if reader and (new := set(reader.layout.headers) - seen_headers(holdings)):
        afresh = read(*(choice for choice in choices if choice[0] != "columns"))
        reopened = _roles_concerned(afresh, new) if afresh else set()
        choices = [choice for choice in choices if choice[0] != "columns" or reopened.isdisjoint(choice[1])]
        reader = read(*choices) if reopened else reader
    asks_order = reader and any(question.key == "date order" for question in reader.questions)
    return _with(given, *choices, *(orders if asks_order else ()))


def seen_headers(holdings: Holdings) -> set[str]:
    """Give the headers of a dataset's earlier files."""
    return {*holdings.reading.get("headers", ()), *holdings.reading.get("personal", ())}


def _roles_concerned(reader: Reader, new: set[str]) -> set[str]:
    """Name the roles that a new column is a rival for. Her earlier answer was given without it."""
    asked = (each for each in reader.questions if len(each.examples) > 1 and not new.isdisjoint(each.examples))
    return {role for question in asked for role in question.choices[0].changes.get("columns", ())}


def _choices(memory: Mapping[str, Any]) -> Iterator[Choice]:
    options = memory.get("options", {})
    for name in dict.fromkeys(name for name in (*_FIRST, *options) if name in options and name in _UNSET):
        if isinstance(value := options[name], Mapping):
            yield from ((name, {key: part}) for key, part in value.items())
        elif name in _LISTS:
            yield from ((name, [header]) for header in value)
        else:
            yield name, value


def _with(options: ReadOptions, *choices: Choice) -> ReadOptions:
    """Add choices to some options. What the options say already stands."""
    for name, value in choices:
        present = getattr(options, name)
        if isinstance(value, Mapping):
            value = {**value, **present}
        elif name in _LISTS:
            value = tuple(dict.fromkeys([*(present or ()), *value]))
        elif present != _UNSET[name]:
            continue
        options = replace(options, **{name: value})
    return options


def shared_stories(one: Holdings, other: Holdings) -> float:
    """Give the share of the smaller dataset's stories, in any version, that both have had; 0 if it is small."""
    first, second = (each.versions[each.versions[WORDS] >= TELLING_WORDS] for each in (one, other))
    both = first[col.ID][first[STORY].isin(second[STORY])].nunique()
    share = both / max(min(first[col.ID].nunique(), second[col.ID].nunique()), 1)
    return share if share >= _SHARE_OF_STORIES else 0


def kinship(incoming: Incoming, holdings: Holdings) -> float:
    """Say how surely a file belongs to a dataset, by their stories and else their headers; 0 for not at all."""
    headers = set(incoming.reading.get("headers", ()))
    same_headers = len(headers) > 2 and headers == set(holdings.reading.get("headers", ()))
    return shared_stories(holdings, Holdings.of(incoming.reports)) + 0.1 * same_headers
