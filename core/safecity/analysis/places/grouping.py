"""Grouping reports into places: spots of a few hundred metres, or the names that reporters gave."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

from safecity.analysis.places.naming import core_keys, given_names, name_names, name_spots, reporters_names
from safecity.analysis.places.own_edits import Anchor, anchors_in, anchors_of, with_edits
from safecity.analysis.places.periods import newest_date, silent_since
from safecity.analysis.places.place import APPROXIMATE, EXACT, NAME, NEIGHBOURHOOD, Grouping, Places, given_on_most_days
from safecity.geography.distances import POINT, in_space, km_between, located
from safecity.geography.naming import landmarks_near
from safecity.geography.streets import schema
from safecity.geography.streets.packs import Streets
from safecity.reports import columns as col
from safecity.reports.dataset import PlaceEdits
from safecity.reports.place_names import name_keys, split_places

SPOT_RADIUS_KM = 0.3
_SITE_KM = 0.05
"""Points are snapped to sites this size, which bounds the work however crowded a spot is."""
_SAME_NAME_KM = 1
_TELLING_REPORTS = 3
_ONE_PIN_SHARE = 0.6
_NO_EDITS = PlaceEdits()
_NO_STREETS = Streets()


def find_spots(rows: pd.DataFrame, edits: PlaceEdits = _NO_EDITS, streets: Streets = _NO_STREETS) -> Places:
    """Group points into spots.

    The point with the most different days around it claims its radius, then the next one left, and so on.
    Spots never chain, so a row of stations stays a row of stations.
    """
    mentions = rows.value_counts([col.CITY, col.PLACE_NAME])
    newest = newest_date(rows)
    rows = located(
        rows[[*POINT, col.DAY, col.PRECISION, col.ONE_PLACE, col.PLACE, col.PLACE_NAME, col.IS_ADDRESS, col.CITY]]
    )
    if rows.empty:
        return _no_places("spots")
    rows = given_names(rows.sort_values(POINT))
    space = in_space(rows)
    _, firsts, sites = np.unique(np.floor(space / _SITE_KM), axis=0, return_index=True, return_inverse=True)
    visits = rows.assign(site=sites).sort_values(col.PRECISION, ascending=False).drop_duplicates(["site", col.DAY])
    # An approximate point joins a spot but has little say in where its middle is.
    weights = np.bincount(visits["site"], np.where(visits[col.PRECISION] == "exact", 1, 0.01))
    tree = scipy.spatial.KDTree(space[firsts])
    # A spot that she has named or joined stays where it was, however later reports fall around it.
    held = [_site_near(tree, Anchor.read(key), 2 * _SITE_KM) for key in anchors_in(edits)]
    seeds = firsts[_seeds(tree, weights, [site for site in held if site is not None])]
    labels = pd.Series(scipy.spatial.KDTree(space[seeds]).query(space[firsts])[1][sites], rows.index)

    labels = labels.map(_namesakes_joined(_describe(rows, labels, even_strays=True), rows, labels, streets))
    table = _describe(rows, labels)
    table[col.PRECISION] = _precision(rows, labels, table, mentions)
    table["anchor"] = anchors_of(table, rows.iloc[seeds].reset_index(drop=True))

    def at_point(anchor: Anchor) -> int | None:
        site = _site_near(tree, anchor, SPOT_RADIUS_KM)
        return None if site is None else int(labels.iloc[firsts[site]])

    spots = with_edits(Places("spots", labels.sort_index(), table), edits, at_point)
    table = name_spots(spots.table, rows, spots.labels, streets)
    return replace(spots, table=table.assign(silent_since=silent_since(rows, spots.labels, newest)))


def find_names(rows: pd.DataFrame, edits: PlaceEdits = _NO_EDITS) -> Places:
    """Group reports of one city that give the same place name. A name gets a point only if its reports agree on one."""
    newest = newest_date(rows)
    rows = rows.loc[rows[col.PLACE_NAME] != "", [*POINT, col.DAY, col.PLACE_NAME, col.CITY]]
    if rows.empty:
        return _no_places("names")
    labels = rows.groupby([rows[col.CITY], name_keys(rows[col.PLACE_NAME])]).ngroup()
    middles = rows.groupby(labels)[POINT].median()
    close = pd.Series(km_between(rows, middles.loc[labels]) <= _SAME_NAME_KM, rows.index).groupby(labels).mean()
    table = middles.where(close >= 0.5).assign(
        city=given_on_most_days(rows, labels, col.CITY), typed=given_on_most_days(rows, labels), precision=NAME
    )
    table = _busiest_first(table, labels)
    places = with_edits(Places("names", labels, table.assign(anchor=anchors_of(table))), edits)
    table = name_names(places.table)
    return replace(places, table=table.assign(silent_since=silent_since(rows, places.labels, newest)))


def _no_places(grouping: Grouping) -> Places:
    texts = dict.fromkeys(["place", "shown", "typed", "own", "anchor", col.CITY, col.PRECISION], "")
    table = pd.DataFrame(texts | dict.fromkeys(POINT, np.nan) | {"silent_since": pd.NaT}, pd.RangeIndex(0))
    return Places(grouping, pd.Series(dtype=int), table)


def _site_near(sites: "scipy.spatial.KDTree", anchor: Anchor, km: float) -> int | None:
    if anchor.latitude is None:
        return None
    away, site = sites.query(in_space(pd.DataFrame([anchor[:2]], columns=POINT))[0])
    return int(site) if away <= km else None


def _seeds(sites: "scipy.spatial.KDTree", weights: NDArray[Any], held: list[int]) -> list[int]:
    """Choose the sites that claim their radius, weightiest first. Those that are `held` always do."""
    pairs = sites.sparse_distance_matrix(sites, SPOT_RADIUS_KM, output_type="ndarray")
    # Weight falls away steeply, or the gap between two stations would outweigh either.
    nearness = scipy.sparse.csr_array(((1.001 - pairs["v"] / SPOT_RADIUS_KM) ** 2, (pairs["i"], pairs["j"])))
    order = np.argsort(-(nearness @ weights), kind="stable")
    claimed, is_seed = np.zeros(len(weights), bool), np.zeros(len(weights), bool)
    for turn, site in enumerate([*held, *order.tolist()]):
        if turn < len(held) or not claimed[site]:
            is_seed[site] = True
            claimed[nearness.indices[nearness.indptr[site] : nearness.indptr[site + 1]]] = True
    return list(order[is_seed[order]])


def _describe(rows: pd.DataFrame, labels: "pd.Series[int]", *, even_strays: bool = False) -> pd.DataFrame:
    """Give spots their middle, city and `typed` name."""
    names = reporters_names(rows, labels, even_strays=even_strays)
    table = rows.groupby(labels)[POINT].median().assign(city=given_on_most_days(rows, labels, col.CITY), typed=names)
    return _busiest_first(table, labels)


def _busiest_first(table: pd.DataFrame, labels: "pd.Series[int]") -> pd.DataFrame:
    return table.loc[labels.value_counts().sort_index().sort_values(ascending=False, kind="stable").index]


def _namesakes_joined(
    spots: pd.DataFrame, rows: pd.DataFrame, labels: "pd.Series[int]", streets: Streets
) -> "pd.Series[int]":
    """Map each spot to an adjoining, busier one of the same name, so that a long station's ends are one place.

    The name may be its reporters', the words with which most of them open its address, or its landmark's.
    """
    openings = rows[col.PLACE].str.replace(r",.*", "", regex=True).mask(rows[col.PLACE_NAME] == "", "")
    usual = given_on_most_days(rows.assign(place_name=openings), labels)[spots.index]
    is_usual = (openings == labels.map(usual)).groupby(labels).mean()[spots.index] >= 0.5
    sprawling = (schema.STREET, schema.NEIGHBOURHOOD, schema.STOP)
    landmarks = [
        near[0].name if near and near[0].kind not in sprawling else "" for near in landmarks_near(spots, streets)
    ]
    keys = zip(core_keys(spots["typed"]), core_keys(usual.where(is_usual, "")), landmarks, strict=True)
    known_as = [{typed, opening, "" if typed else landmark} - {""} for typed, opening, landmark in keys]
    joined = np.arange(len(spots))
    pairs = scipy.spatial.KDTree(in_space(spots)).query_pairs(2 * SPOT_RADIUS_KM, output_type="ndarray")
    for busier, other in sorted(pairs.tolist()):
        if known_as[busier] & known_as[other] and joined[busier] == busier and joined[other] == other:
            joined[other] = busier
    return pd.Series(spots.index[joined], spots.index)


def _precision(
    rows: pd.DataFrame, labels: "pd.Series[int]", spots: pd.DataFrame, mentions: "pd.Series[int]"
) -> np.ndarray:
    """Class each spot as exact, approximate or a neighbourhood. `mentions` counts reports by city and place name."""
    exact = rows[col.PRECISION] == EXACT
    exacts = exact.groupby(labels).sum()[spots.index]
    pins = rows.loc[exact, POINT].assign(label=labels[exact]).value_counts()
    on_pin = pins.groupby("label").max().reindex(spots.index, fill_value=0)
    one_pin = (on_pin >= _TELLING_REPORTS) & (on_pin >= _ONE_PIN_SHARE * exacts)

    here = (rows[col.PLACE_NAME] == labels.map(spots["typed"])).groupby(labels).sum()[spots.index]
    beyond = mentions.reindex(pd.MultiIndex.from_frame(spots[[col.CITY, "typed"]]), fill_value=0).to_numpy() - here
    wide = (beyond >= _TELLING_REPORTS) & (beyond >= here / 2) | (spots["typed"] == spots[col.CITY])
    wide &= spots["typed"] != ""

    parts = split_places(spots["typed"])
    venue = spots.index.isin(parts.loc[parts["venue"], "place_id"])
    borrowed = exacts < labels.value_counts()[spots.index] / 2
    doubted, vouched = (
        (rows[col.ONE_PLACE] == answer).fillna(False).groupby(labels).sum()[spots.index].astype(int) > exacts / 2
        for answer in (False, True)
    )
    return np.select([borrowed, doubted | ((one_pin | wide) & ~venue & ~vouched)], [APPROXIMATE, NEIGHBOURHOOD], EXACT)
