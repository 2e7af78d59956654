"""One name for each place, which no other place in its city has."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

import pandas as pd

from safecity.analysis.places.place import given_on_most_days
from safecity.geography import directions
from safecity.geography.distances import km_north_and_east
from safecity.geography.local_names import as_name, with_note
from safecity.geography.naming import landmarks_near, numbered, ways
from safecity.geography.public_names import is_public
from safecity.geography.streets.landmarks import Landmark
from safecity.geography.streets.packs import Streets
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.place_names import (
    COMMON_WORDS,
    follows_house_number,
    is_address,
    is_generic,
    name_keys,
    split_places,
)
from safecity.reports.tallies import look_up

_AGREEING = 2
_AGREEING_SHARE = 0.2
_NO_STRAYS_SHARE = 0.1
"""Of a spot's reports, those that must give a name for it to be used at all. One report must be an agreeing share."""
_WELL_KNOWN = 5
"""A name that this many reports give can say where other spots lie."""
_LANDMARKS_TRIED = 4


def core_keys(names: "pd.Series[str]") -> "pd.Series[str]":
    """Give what is left of names without words such as "station" and "road".

    >>> core_keys(pd.Series(["Dadar Railway Station", "dadar stn", "Bus stand"])).tolist()
    ['dadar', 'dadar', '']
    """
    return name_keys(names.str.replace(rf"(?i)\b(?:{COMMON_WORDS})\b", "", regex=True))


def _public_names(rows: pd.DataFrame) -> "pd.Series[str]":
    """Give each report's place name. For one that may be a home's, give a venue that its address names, or a blank.

    So "410 N. Alder (Mercy Hospital)" gives "Mercy Hospital".
    """
    addresses = rows.loc[rows[col.IS_ADDRESS], col.PLACE]
    parts = split_places(pd.Series(addresses.unique(), dtype="str"))
    venues = parts[parts["venue"] & ~parts["generic"] & (parts["position"] > 0) & ~is_address(parts["text"])]
    firsts = venues.drop_duplicates("place_id").set_index("place_id")["text"]
    named = look_up(pd.Series(addresses.factorize()[0], addresses.index), firsts)
    return rows[col.PLACE_NAME].mask(rows[col.IS_ADDRESS], named.reindex(rows.index).fillna(""))


def given_names(rows: pd.DataFrame) -> pd.DataFrame:
    """Add the names that a report may give its spot, none of them a house's.

    `public` may be shared. `telling` is that, unless it is as common as "Bus stand". `usable` may stand on her screen.
    """
    public = _public_names(rows)
    # "Stop 14" may be an address, and so is never shared, but it is no house.
    doubtful = rows[rows[col.IS_ADDRESS] & (public == "")]
    harmless = doubtful[col.PLACE_NAME].map(is_public).astype(bool) & ~follows_house_number(doubtful)
    usable = public.mask(harmless.reindex(rows.index, fill_value=False), rows[col.PLACE_NAME])
    return rows.assign(public=public, telling=public.mask(is_generic(public), ""), usable=usable)


def agreeing(rows: pd.DataFrame, labels: "pd.Series[int]", typed: "pd.Series[str]") -> "pd.Series[int]":
    """Count, for each place, the reports that give its `typed` name, or one that differs by a common word."""
    return _votes(given_names(rows)["usable"], labels, typed)


def _votes(names: "pd.Series[str]", labels: "pd.Series[int]", typed: "pd.Series[str]") -> "pd.Series[int]":
    wanted = look_up(labels, typed).fillna("")
    names = names[labels.index]
    alike = (names == wanted) & (names != "")
    differs = ~alike & (names != "") & (wanted != "") & ~is_generic(wanted)
    alike[differs] = core_keys(names[differs]) == core_keys(wanted[differs])
    return alike.astype(int).groupby(labels).sum().reindex(typed.index, fill_value=0)


def reporters_names(rows: pd.DataFrame, labels: "pd.Series[int]", *, even_strays: bool) -> "pd.Series[str]":
    """Choose each spot's name among the `given_names` of its reports.

    A stray name, which hardly any of its reports give, can show which spot it adjoins but must not stand on the map.
    """

    def most_given(column: str) -> "pd.Series[str]":
        best = given_on_most_days(rows, labels, column)
        if even_strays:
            return best
        votes = _votes(rows[column], labels, best)
        reports = labels.value_counts()[best.index]
        needed = (reports * _AGREEING_SHARE).mask(votes >= _AGREEING, reports * _NO_STRAYS_SHARE)
        return best.where((votes >= needed) | (votes >= _WELL_KNOWN), "")

    telling = most_given("telling")
    return telling.mask(telling == "", most_given("usable"))


def name_spots(spots: pd.DataFrame, rows: pd.DataFrame, labels: "pd.Series[int]", streets: Streets) -> pd.DataFrame:
    """Give spots, busiest first, their `place`, and leave `typed` only where that rests on it.

    The user's own name comes first, then one on which reporters agree, then a public landmark's, then any that a
    reporter gave, and last the way from the nearest town or well-known spot.
    """
    votes = _votes(rows["public"], labels, spots["typed"])
    agreed = (votes >= _AGREEING) & (votes >= _AGREEING_SHARE * labels.value_counts()[spots.index])
    agreed &= ~is_generic(spots["typed"]) & spots["typed"].map(is_public).astype(bool)
    firsts = spots.groupby([col.CITY, "typed"])[[col.LATITUDE, col.LONGITUDE]].transform("first")
    nameless = spots[(spots["typed"] == "") & (spots["own"] == "")]
    well_known = spots[agreed & (votes >= _WELL_KNOWN) & ~spots.duplicated([col.CITY, "typed"])]
    origins = well_known.assign(name=well_known["own"].mask(well_known["own"] == "", well_known["typed"]))
    # The gazetteer is read only if a spot needs it.
    described = cache(lambda: dict(zip(nameless.index, ways(nameless, streets, origins), strict=True)))

    def candidates(
        label: int, typed: str, is_agreed: bool, near: list[Landmark], offset: list[float]
    ) -> Iterator[tuple[str, str]]:
        landmarks = [each.name for each in near[:_LANDMARKS_TRIED]]
        if not is_agreed:
            yield from zip(landmarks, repeat(""))
        if typed:
            yield typed, typed
            if landmarks and landmarks[0] != typed:
                yield with_note(typed, as_name(msg("near {landmark}", landmark=landmarks[0]))), typed
            apart = with_note(typed, directions.way(offset[0], offset[1], 0.5))
            yield from zip(numbered(apart), repeat(typed))
        rough, close = described()[label]
        yield rough.in_words, ""
        yield from zip(numbered(close.in_words), repeat(""))

    offsets = km_north_and_east(spots, firsts).tolist()
    options = map(candidates, spots.index, spots["typed"].tolist(), agreed, landmarks_near(spots, streets), offsets)
    return _first_free(spots, list(options))


def name_names(places: pd.DataFrame) -> pd.DataFrame:
    """Give places that are known by name, busiest first, their `place`: the user's name, else the reporters'."""
    return _first_free(places, [zip(numbered(typed), repeat(typed)) for typed in places["typed"]])


def _first_free(places: pd.DataFrame, options: list[Iterator[tuple[str, str]]]) -> pd.DataFrame:
    """Give each place the first of its endless `options`, pairs of `place` and `typed`, that its city does not have."""
    cities, own = places[col.CITY].tolist(), places["own"].tolist()
    taken: set[tuple[str, str]] = set()
    chosen = [("", "")] * len(places)
    for at in sorted(range(len(places)), key=lambda at: not own[at]):
        offered = zip(numbered(own[at]), repeat("")) if own[at] else options[at]
        chosen[at] = next(each for each in offered if (cities[at], each[0].casefold()) not in taken)
        taken.add((cities[at], chosen[at][0].casefold()))
    named = pd.DataFrame(chosen, places.index, ["place", "typed"], "str")
    shown = pd.Series([name for name, _ in chosen], places.index, object)
    return places.assign(place=named["place"], typed=named["typed"], shown=shown)
