"""Proposing points in its own city for a place name that has none. The user confirms each."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process

from safecity.analysis.overview import most_common
from safecity.analysis.places.naming import core_keys
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT, as_points, km_between, located
from safecity.geography.gazetteer import Town
from safecity.geography.naming import descriptions, town_names
from safecity.geography.streets.landmarks import full_name, names_of
from safecity.geography.streets.packs import Streets
from safecity.geography.streets.schema import LANDMARK_TYPES, STREET
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic, name_keys
from safecity.reports.tallies import commonest

MAX_NAMES, MAX_OFFERS = 500, 3
REPORTED, TOWN = "reported", "town"
"""With those of `schema.LANDMARK_TYPES`, the kinds of proposal."""
_ALIKE = 80
_NEARLY_AS_ALIKE = 16
_SHORTEST_CORE = 3
_TELLING_CORE = 6
_CITY_KM = 25
_SAME_PLACE_KM = 0.5
_SAME_STREET_KM = 2
_ORDER = {kind: rank for rank, kind in enumerate([REPORTED, *LANDMARK_TYPES, TOWN])}
_COLUMNS = {"name": "str", col.CITY: "str", "reports": "int64", "offer": "object", "kind": "str"} | dict.fromkeys(
    POINT, "float64"
)


def unmapped_names(rows: pd.DataFrame) -> pd.DataFrame:
    """List the place names of reports with no point, commonest first: `name`, its commonest `city`, and `reports`."""
    unmapped = rows.loc[(rows[col.PLACE_NAME] != "") & rows[col.LATITUDE].isna(), [col.PLACE_NAME, col.CITY]]
    cities = commonest(unmapped[unmapped[col.CITY] != ""], col.PLACE_NAME, col.CITY)[col.CITY]
    names = most_common(unmapped, col.PLACE_NAME)
    table = pd.DataFrame({col.CITY: cities.reindex(names.index, fill_value=""), "reports": names})
    return table.rename_axis("name").reset_index()


def town_of(rows: pd.DataFrame, city: str) -> Town | None:
    """Find a city by its reports' points, or if they have none by its name, unless several large towns share that.

    With "", it is the only city that has any point.
    """
    points = located(rows[[*POINT, col.CITY]])
    if city or points[col.CITY].nunique() != 1:
        points = points[points[col.CITY] == city]
    if len(points):
        return gazetteer.city_at(*points[POINT].median())
    if not city:
        return None
    countries = rows.loc[(rows[col.CITY] == city) & (rows[col.COUNTRY] != ""), col.COUNTRY].mode()
    towns = [town for country in countries[:1] for town in gazetteer.towns_called(f"{city}, {country}")]
    likely = gazetteer.likeliest(towns or gazetteer.towns_called(city))
    return likely[0] if len(likely) == 1 else None


def propose(rows: pd.DataFrame, streets: Streets, fallback: Town | None = None) -> pd.DataFrame:
    """Propose up to `MAX_OFFERS` points for each of the commonest names that have none, best first.

    A row has the columns of `unmapped_names`, the `offer`'s name, `kind` and point, and `where` that lies. `fallback`
    stands in for a city that is not known.
    """
    names = unmapped_names(rows).head(MAX_NAMES)
    found: list[list[Any]] = []
    for city, wanted in names[~is_generic(names["name"])].groupby(col.CITY, sort=False):
        if town := town_of(rows, str(city)) or fallback:
            found += _offers(wanted, _known_places(rows, _city_box(rows, str(city), town), streets))
    table = pd.DataFrame(found, columns=list(_COLUMNS), dtype=object).astype(_COLUMNS)
    table = table.sort_values("reports", ascending=False, kind="stable", ignore_index=True)
    return table.assign(where=pd.Series([rough for rough, _ in descriptions(table, streets)], table.index, object))


def _city_box(rows: pd.DataFrame, city: str, town: Town) -> Bounds:
    """Give the town's box, or one round the city's own points if they lie outside it."""
    points = located(rows.loc[rows[col.CITY] == city, POINT])
    if points.empty or town.box.holds_point(*(middle := points.median())):
        return town.box
    return Bounds.around(middle.iloc[0], middle.iloc[1], _CITY_KM)


def _known_places(rows: pd.DataFrame, box: Bounds, streets: Streets) -> pd.DataFrame:
    """List every name in a box: as it may be `written`, and the `offer`, `kind` and point that it stands for."""
    marks = streets.around(box).all_landmarks()
    marks = marks[box.holds(marks)]
    # A street has many points. One near its middle stands for each stretch.
    stretch = [marks["name"], marks["kind"], *(marks[POINT] // 0.05).T.to_numpy()]
    away = km_between(marks, marks[POINT].groupby(stretch).transform("median"))
    by_middle = marks.assign(away=away, stretch=marks.groupby(stretch).ngroup()).sort_values("away", kind="stable")
    marks = by_middle[(by_middle["kind"] != STREET) | ~by_middle["stretch"].duplicated()]
    marks = marks.assign(offer=pd.Series(list(map(full_name, names_of(marks), marks["kind"])), marks.index, object))
    other_names = marks.assign(written=marks["other_names"].str.split("\n")).explode("written")

    is_witness = (rows[col.PRECISION] == "exact") & (rows[col.PLACE_NAME] != "") & ~rows[col.IS_ADDRESS]
    exact = rows.loc[is_witness, [col.PLACE_NAME, *POINT]]
    pins = exact[box.holds(exact)].value_counts().reset_index().drop_duplicates(col.PLACE_NAME)
    towns = gazetteer.towns_in(box)
    known = [
        pins.assign(written=pins[col.PLACE_NAME], offer=pins[col.PLACE_NAME], kind=REPORTED),
        marks.assign(written=marks["offer"]),
        marks.assign(written=marks["name"]),
        other_names,
        towns.assign(written=towns["name"], offer=town_names(towns), kind=TOWN),
    ]
    table = pd.concat([each[["written", "offer", "kind", *POINT]] for each in known], ignore_index=True)
    return table[table["written"] != ""].astype({"written": "str"}).drop_duplicates(ignore_index=True)


def _offers(wanted: pd.DataFrame, known: pd.DataFrame) -> Iterator[list[Any]]:
    known_cores = core_keys(known["written"])
    known = known.assign(core=known_cores)
    whole, cores = name_keys(known["written"]).tolist(), known_cores.tolist()
    numbers = _numbers(known["written"]).to_numpy(object)
    order = known["kind"].map(_ORDER).to_numpy()
    keys = zip(name_keys(wanted["name"]), core_keys(wanted["name"]), _numbers(wanted["name"]), strict=True)
    for name, (key, core, number) in zip(wanted.itertuples(index=False), keys, strict=True):
        # "Amber Road" is no "Umbra Road", however many letters "Road" adds: a name's own words must be alike.
        likeness = process.cdist([core], cores, scorer=fuzz.ratio)[0] * (len(core) >= _SHORTEST_CORE)
        if len(core) >= _TELLING_CORE:
            # People shorten long names: "Monte Carlo" for "Monaco - Monte Carlo".
            likeness = np.maximum(likeness, _ALIKE * known_cores.str.contains(core, regex=False).to_numpy(bool))
        as_written = process.cdist([key], whole, scorer=fuzz.ratio)[0]
        likeness = np.where(likeness >= _ALIKE, (likeness + as_written) / 2, as_written * (as_written >= _ALIKE + 10))
        likeness *= numbers == number
        good = np.flatnonzero((likeness > 0) & (likeness >= likeness.max(initial=0) - _NEARLY_AS_ALIKE))
        taken: list[Any] = []
        for offer in known.iloc[good[np.lexsort([order[good], -likeness[good]])]].itertuples(index=False):
            if len(taken) < MAX_OFFERS and not any(_is_same(offer, other) for other in taken):
                taken.append(offer)
                yield [*name, offer.offer, offer.kind, offer.latitude, offer.longitude]


def _numbers(names: "pd.Series[str]") -> "pd.Series[str]":
    """Give the numbers in each name, which must match exactly: Sector 21 is no misspelling of Sector 12."""
    return names.str.replace(r"\D+", " ", regex=True).str.strip()


def _is_same(one: Any, other: Any) -> bool:
    km = km_between(*(as_points((each.latitude, each.longitude)) for each in (one, other)))[0]
    alike = one.core == other.core or one.offer == other.offer
    return bool(alike and km < (_SAME_STREET_KM if one.kind == other.kind == STREET else _SAME_PLACE_KM))


def matching_names(rows: pd.DataFrame, given: list[str], placed: list[str]) -> list[str]:
    """Select the `given` names that a report without a point has, or that the user has `placed` before."""
    unmapped = rows[rows[col.LATITUDE].isna()]
    known = set(name_keys(pd.concat([unmapped[col.PLACE], unmapped[col.PLACE_NAME], pd.Series(placed, dtype="str")])))
    return [
        name for name, key in zip(given, name_keys(pd.Series(given, dtype="str")), strict=True) if key and key in known
    ]
