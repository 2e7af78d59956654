"""The user's own names for places, and her joins of several into one.

Labels change with every update, so an edit is stored under an anchor: the place's point, city and reporters' name.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import h3
import pandas as pd

from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.place import Places
from safecity.errors import SafeCityError
from safecity.geography.distances import POINT, km_between
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.dataset import PlaceEdits
from safecity.reports.place_names import name_keys
from safecity.reports.quality.cities import FORMER_LABEL

NAMES = "place_names"
JOINS = "place_joins"
BRIEF_NAMES = "brief_names"
MAX_NAME_LETTERS = 60
_JOINABLE_KM = 3
Changes = dict[str, dict[str, Any]]
"""Entries to set, by field of `Edits`."""


class Anchor(NamedTuple):
    """How a place is known again, after an update or under another grouping."""

    latitude: float | None
    longitude: float | None
    city: str
    name: str
    """The key of the reporters' name for it; blank if it has none, or a busier place has the same."""

    @classmethod
    def read(cls, key: str) -> "Anchor":
        """Read an anchor from its key in `Edits`."""
        return cls(*json.loads(key))


def anchors_of(table: pd.DataFrame, points: pd.DataFrame | None = None) -> "pd.Series[str]":
    """Make the key of each place's anchor. `table` has the busiest first."""
    named = pd.DataFrame({"city": table[col.CITY], "name": name_keys(table["typed"])})
    names = named["name"].mask(named.duplicated(), "")
    where = (
        [(None, None)] * len(table) if points is None else points.loc[table.index, POINT].round(5).to_numpy().tolist()
    )
    anchors = ([*point, city, name] for point, city, name in zip(where, named["city"], names, strict=True))
    return pd.Series([json.dumps(anchor, ensure_ascii=False) for anchor in anchors], table.index, "str")


def anchors_in(edits: PlaceEdits) -> list[str]:
    """List the keys of all the anchors that her edits use."""
    return sorted({*edits.place_names, *edits.place_joins, *edits.place_joins.values()})


def with_edits(places: Places, edits: PlaceEdits, at_point: Callable[[Anchor], int | None] = lambda _: None) -> Places:
    """Join the places that she joined, and put her names in a column `own`. `at_point` finds a spot by its anchor."""
    table = places.table
    keys = anchors_in(edits)
    by_name = _by_name(table) if keys or edits.brief_names else {}
    found = {}
    for key, anchor in zip(keys, map(Anchor.read, keys), strict=True):
        by_point = places.grouping == "spots" and anchor.latitude is not None
        if (label := at_point(anchor) if by_point else by_name.get((anchor.city, anchor.name))) is not None:
            found[key] = label
    joins = {other: main for other, main in edits.place_joins.items() if other in found and main in found}
    main_of = _mains((found[other], found[main]) for other, main in sorted(joins.items()))

    names = [((NAMES, key), found[key], name) for key, name in edits.place_names.items() if key in found]
    names += [
        ((BRIEF_NAMES, key), label, edits.brief_names[key])
        for key, label in _named_in_a_brief(places, edits.brief_names, by_name).items()
    ]
    own: dict[int, str] = {}
    for _, label, name in sorted(names, key=lambda each: each[1] in main_of):
        own.setdefault(main_of.get(label, label), name)
    concerned = {edit: label for edit, label, _ in names} | {(JOINS, other): found[other] for other in joins}
    table = table.drop(list(main_of))
    return replace(
        places,
        labels=places.labels.replace(main_of) if main_of else places.labels,
        table=table.assign(own=pd.Series(own, dtype="str").reindex(table.index, fill_value="")),
        joined=places.labels.index[places.labels.isin(main_of)],
        edited={edit: main_of.get(label, label) for edit, label in concerned.items()},
    )


def _by_name(table: pd.DataFrame) -> dict[tuple[str, str], int]:
    """Give the label of the busiest place of each city and name."""
    keys = zip(table[col.CITY], name_keys(table["typed"]), table.index, strict=True)
    return {(city, name): label for city, name, label in reversed(list(keys)) if name}


def _mains(joins: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Give the place into which each joined one goes in the end."""
    main_of: dict[int, int] = {}
    for pair in joins:
        other, main = (main_of.get(label, label) for label in pair)
        if other != main:
            main_of = {label: main if into == other else into for label, into in main_of.items()} | {other: main}
    return main_of


def _named_in_a_brief(places: Places, keys: Iterable[str], by_name: dict[tuple[str, str], int]) -> dict[str, int]:
    """Find the places that she named in a brief. A cell's name goes to the busiest place in it."""
    found: dict[str, int] = {}
    for cell in sorted(filter(h3.is_valid_cell, keys), key=h3.get_resolution, reverse=True):
        cells = cells_of(places.table, h3.get_resolution(cell))
        if len(inside := cells.index[cells == cell]):
            found[cell] = inside[0]
    for key in keys:
        prefix, city, name = [*key.split(":", 2), "", ""][:3]
        wanted = name_keys(pd.Series([name])).iloc[0] if prefix == "name" else None
        labels = [
            label
            for (its_city, its_name), label in by_name.items()
            if its_name == wanted and (its_city == city or city.startswith(FORMER_LABEL))
        ]
        if labels:
            found[key] = labels[-1]
    return found


def renaming(places: Places, label: int, name: str) -> Changes:
    """Give the edits that rename a place, or with a blank name give it back its usual one."""
    table = places.table
    name = " ".join(name.split())
    rivals = table.loc[(table[col.CITY] == table[col.CITY][label]) & (table.index != label), "place"]
    if name.casefold() in set(rivals.map(str.casefold)):
        raise SafeCityError(msg("Another place has that name. If they are the same place, join them."))
    changes = _undoing(places, label, NAMES, BRIEF_NAMES)
    if name:
        changes.setdefault(NAMES, {})[table["anchor"][label]] = name[:MAX_NAME_LETTERS]
    return changes


def joining(places: Places, label: int, *others: int) -> Changes:
    """Give the edits that make other places part of this one."""
    anchors = places.table["anchor"]
    return {JOINS: {anchors[other]: anchors[label] for other in others}}


def parting(places: Places, label: int) -> Changes:
    """Give the edits that undo her joins to a place; none if she made none."""
    return _undoing(places, label, JOINS)


def _undoing(places: Places, label: int, *fields: str) -> Changes:
    changes: Changes = {}
    for (field, key), concerned in places.edited.items():
        if concerned == label and field in fields:
            changes.setdefault(field, {})[key] = None
    return changes


def joinable(places: Places, label: int) -> "pd.Series[float]":
    """List the places that could be part of one, with how many km away each is: the nearest, or its city's names."""
    table = places.table
    km = pd.Series(km_between(table, table.loc[[label]]), table.index).drop(label)
    if places.grouping == "spots":
        return km[km <= _JOINABLE_KM].sort_values()
    return km[table[col.CITY].isin([table[col.CITY][label], ""])]
