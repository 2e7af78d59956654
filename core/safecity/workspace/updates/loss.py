"""Taking out of the user's edits all that they tell of reports, or versions of reports, that have gone.

An edit may hold a reporter's address, point, tag or words. Its declaration says where (`edit_fields.Subject`), and this
says what becomes of each: whatever another report shares stays.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, assert_never

import h3
import pandas as pd

from safecity.analysis.follow_up.promises import LOST_PLACE
from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.grouping import SPOT_RADIUS_KM
from safecity.analysis.places.own_edits import Anchor
from safecity.geography.distances import POINT, as_points, km_between, located
from safecity.reports import columns as col
from safecity.reports.categories import FORMS
from safecity.reports.dataset import Entries, field_of
from safecity.reports.edit_fields import Subject
from safecity.reports.place_names import name_keys, short_names, split_places
from safecity.reports.quality.cities import CITY_RADIUS_KM
from safecity.reports.quality.piles import point_subject
from safecity.reports.reading.source_tags import source_tags
from safecity.words import find_words, word_keys

GAP = "[…]"
_NO_PLACE = Anchor(None, None, "", "-")
"""No report's place has this key."""
_TOLD = (col.TEXT, col.TRANSLATION, col.PLACE, col.CITY, *POINT)
_SAME_POINT = 1 / 300
"""As a share of a place's reach: a metre for a spot, whose anchor has five decimals, and 100 m for a city."""


@dataclass(frozen=True, eq=False)
class _Told:
    """What some reports tell, as their source has it and as the user has mended and placed it."""

    reports: pd.DataFrame
    mended: Mapping[str, Mapping[str, Any]]
    placed: Mapping[str, list[float]]

    @cached_property
    def _versions(self) -> pd.DataFrame:
        ids = self.reports[col.ID]
        hers = pd.DataFrame([self.mended[report] for report in ids[ids.isin(list(self.mended))]], columns=list(_TOLD))
        source = self.reports[list(_TOLD)]
        return pd.concat([source, hers.astype(source.dtypes)], ignore_index=True)

    @cached_property
    def names(self) -> set[str]:
        """The keys of their cities, their places, and each part of those."""
        places = pd.concat([self._versions[col.PLACE], self._versions[col.CITY]]).dropna().drop_duplicates()
        if (places := places[places != ""].reset_index(drop=True)).empty:
            return set()
        parts = split_places(places)
        return {*name_keys(places), *parts["key"], *(short_names(parts)["name_key"] if len(parts) else ())} - {""}

    @cached_property
    def points(self) -> pd.DataFrame:
        keys = name_keys(pd.Series(list(self.placed), dtype="str"))
        by_hand = [
            (north, east) for key, (north, east) in zip(keys, self.placed.values(), strict=True) if key in self.names
        ]
        return pd.concat([located(self._versions[POINT]), as_points(*by_hand)]).drop_duplicates(ignore_index=True)

    @cached_property
    def tags(self) -> set[str]:
        return {tag.key for tag in source_tags(self.reports.reset_index(drop=True))} if len(self.reports) else set()

    @cached_property
    def words(self) -> str:
        return " ".join(pd.concat([self._versions[col.TEXT], self._versions[col.TRANSLATION]]).dropna()).lower()

    def nearest(self, north: float, east: float) -> tuple[float, list[float]]:
        """Give the distance in km to the nearest of their points, and that point."""
        if self.points.empty:
            return float("inf"), []
        km = km_between(self.points, as_points((north, east)))
        return float(km.min()), self.points.iloc[int(km.argmin())].round(5).tolist()


@dataclass(frozen=True, eq=False)
class Loss:
    """Versions of reports that have `gone`, the reports that are `left`, and all of the dataset's edits."""

    gone: pd.DataFrame
    left: pd.DataFrame
    edits: Entries

    def swept(self, entries: Entries | None = None) -> Entries:
        """Give the dataset's edits, or some `entries`, without what they tell only of what has gone."""
        entries = self.edits if entries is None else entries
        if self.gone.empty:
            return entries
        return {name: own for name in entries if (own := self._of_field(name, entries[name]))}

    def _of_field(self, name: str, entries: Mapping[str, Any]) -> dict[str, Any]:
        declared = field_of(name)
        kept = {}
        for key, value in entries.items():
            if (new_key := self._without(declared.key, key)) is None or (new_key != key and new_key in entries):
                continue
            if declared.parts is Subject.COLUMN:
                value = self._mended_without(key, value) or None
            elif declared.parts:
                value = {part: each for part, each in value.items() if self._without(declared.parts, part)} or None
            else:
                value = self._without(declared.value, value)
            if value is not None:
                kept[new_key] = value
        return kept

    def _without(self, subject: Subject, value: Any) -> Any:
        """Give a key or a value as it may stay, or None."""
        match subject:
            case Subject.OWN | Subject.COLUMN | Subject.OUTLINE | Subject.BRIEF:
                is_lost = False
            case Subject.REPORT:
                is_lost = value in self._lost_ids
            case Subject.TAG:
                is_lost = value in self._lost_tags
            case Subject.CATEGORY:
                left = [name for name in value.split("|") if name not in self._lost_categories]
                return "|".join(left) or None
            case Subject.PLACE_NAME:
                is_lost = self._is_lost_name(value)
            case Subject.THEME:
                is_lost = any(each in self._gone.words and each not in self._left.words for each in word_keys(value))
            case Subject.DOUBT:
                about = value.partition(":")[2]
                is_lost = about in self._lost_points or any(map(self._is_lost_name, about.split("+")))
            case Subject.CELL:
                is_lost = self._is_lost_cell(value.rpartition(":")[2])
            case Subject.MIDDLE:
                return self._point(value, CITY_RADIUS_KM)
            case Subject.ANCHOR:
                return self._anchor(value, SPOT_RADIUS_KM)
            case Subject.PROMISE | Subject.DRIVE:
                return value | {"where": self._where(value["where"])}
            case _:
                assert_never(subject)
        return None if is_lost else value

    @cached_property
    def _gone(self) -> _Told:
        return _Told(self.gone, self.edits.get("mended", {}), self.edits.get("placed", {}))

    @cached_property
    def _left(self) -> _Told:
        return _Told(self.left, self._of_field("mended", self.edits.get("mended", {})), self.edits.get("placed", {}))

    @cached_property
    def _lost_ids(self) -> set[str]:
        return set(self.gone[col.ID][~self.gone[col.ID].isin(self.left[col.ID])])

    @cached_property
    def _lost_tags(self) -> set[str]:
        own = self._gone.tags - FORMS.keys()
        return own and own - self._left.tags

    @cached_property
    def _lost_categories(self) -> set[str]:
        """The categories named after a lost tag, unless she has put other reports or tags in them."""
        corrections, meanings, joins = (
            self.edits.get(name, {}) for name in ("corrections", "tag_meanings", "category_joins")
        )
        said = (own for report, own in corrections.items() if report not in self._lost_ids)
        hers = {name for own in said for name, yes in own.items() if yes} | set(self.edits.get("searches", ()))
        hers |= {
            name for part, own in (meanings | joins).items() if part not in self._lost_tags for name in own.split("|")
        }
        return self._lost_tags - hers

    @cached_property
    def _lost_names(self) -> set[str]:
        return self._gone.names and self._gone.names - self._left.names

    @cached_property
    def _lost_points(self) -> set[str]:
        gone, left = ({point_subject(*each) for each in side.points.to_numpy()} for side in (self._gone, self._left))
        return gone - left

    def _is_lost_name(self, name: str) -> bool:
        return bool(self._lost_names) and not self._lost_names.isdisjoint({name, _key(name)})

    def _is_lost_cell(self, cell_or_name: str) -> bool:
        if not h3.is_valid_cell(cell_or_name):
            return self._is_lost_name(cell_or_name)

        def lies_in_it(side: _Told) -> bool:
            return bool(cells_of(side.points, h3.get_resolution(cell_or_name)).eq(cell_or_name).any())

        return lies_in_it(self._gone) and not lies_in_it(self._left)

    def _point(self, point: list[float], reach: float) -> list[float] | None:
        """Give a point as it may stay: one that only a lost report had moves to the nearest within reach, or goes."""
        if (to_gone := self._gone.nearest(*point)[0]) > reach:
            return point
        to_left, nearest = self._left.nearest(*point)
        if to_left > reach:
            return None
        return nearest if to_gone <= reach * _SAME_POINT < to_left else point

    def _anchor(self, key: str, reach: float) -> str | None:
        anchor = Anchor.read(key)
        point = None if anchor.latitude is None else self._point(json.loads(key)[:2], reach)
        city, name = ("" if self._is_lost_name(each) else each for each in (anchor.city, anchor.name))
        if (left := [*(point or (None, None)), city, name]) == list(anchor):
            return key
        return json.dumps(left, ensure_ascii=False) if point or name else None

    def _where(self, where: dict[str, str]) -> dict[str, str]:
        """Take a lost place out of a promise or a drive. The record itself stays."""
        if where["kind"] == "area" or not where["mark"]:
            return where
        mark = self._anchor(where["mark"], CITY_RADIUS_KM if where["kind"] == "city" else SPOT_RADIUS_KM)
        tells = mark != where["mark"] and any(each in _key(where["name"]) for each in self._lost_names)
        return where | {
            "name": LOST_PLACE if tells or not mark else where["name"],
            "mark": mark or json.dumps(_NO_PLACE),
        }

    @cached_property
    def _replaced(self) -> dict[str, tuple[dict[Any, Any], dict[Any, Any]]]:
        """The source's earlier and present version of each mended report that has both."""
        ids = list(self.edits.get("mended", ()))
        earlier, present = (
            side.loc[side[col.ID].isin(ids), [col.ID, *_TOLD]]
            .drop_duplicates(col.ID)
            .set_index(col.ID)
            .to_dict("index")
            for side in (self.gone, self.left)
        )
        return {str(report): (earlier[report], present[report]) for report in earlier.keys() & present.keys()}

    def _mended_without(self, report: str, hers: Mapping[str, Any]) -> dict[str, Any]:
        """Take out of her version of a report what the source has since taken out of its own."""
        if report not in self._replaced:
            return dict(hers)
        earlier, present = self._replaced[report]
        kept = dict(hers)
        for name in (col.TEXT, col.PLACE):
            if hers.get(name) and earlier[name] != present[name]:
                kept[name] = with_the_same_cuts(hers[name], earlier[name], present[name])
                if not present[name] or kept[name] == present[name]:
                    del kept[name]
        if pd.notna(earlier[col.LATITUDE]) and pd.isna(present[col.LATITUDE]):
            kept = {name: value for name, value in kept.items() if name not in POINT}
        return kept


def _key(name: str) -> str:
    return str(name_keys(pd.Series([name])).iloc[0])


def with_the_same_cuts(hers: str, earlier: str, later: str) -> str:
    """Take out of her version of a text the words that the source has since taken out of its own.

    A word that was only respelt is respelt in hers too.

    >>> with_the_same_cuts("Ravi folowed me home.", "Ravi folowed me at 9.", "A man followed me at 9.")
    '[…] followed me home.'
    """
    later_words = {word.key: later[word.start : word.end] for word in find_words(later)}
    earlier_keys = {word.key for word in find_words(earlier)}
    new = [key for key in later_words if key not in earlier_keys]
    for word in reversed(find_words(hers)):
        if word.key in earlier_keys and word.key not in later_words:
            respelt = (later_words[key] for key in new if SequenceMatcher(None, key, word.key).ratio() >= 2 / 3)
            hers = hers[: word.start] + next(respelt, GAP) + hers[word.end :]
    while f"{GAP} {GAP}" in hers:
        hers = hers.replace(f"{GAP} {GAP}", GAP)
    return hers
