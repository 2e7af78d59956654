"""Points that stand for a whole city or district, where a map search puts a report that names no more."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy

from safecity.geography import gazetteer
from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.place_names import COMMON_WORDS, name_keys
from safecity.reports.quality.doubts import CheckName, Doubt, Suspicion, gathered, rows_of
from safecity.reports.quality.inspection import Inspection
from safecity.reports.quality.piles import BUSY_PILE, Piles, Scale, of_a_point
from safecity.reports.quality.rules import CheckRule, first_to_fire
from safecity.reports.tallies import commonest, look_up, share

_BARE_IF_BUSY, _BARE_IF_QUIET = 0.25, 0.5
"""The share of a pile's places that must be only the city's name."""
_TIMES_THE_HABIT, _LEAST_HABIT, _CHANCE = 2, 0.02, 1e-4
"""How far that share must exceed the *habit*: the share of such bare places at the file's other points."""
_NO_PLACE_NAMES, _MIN_POINTS = 0.8, 5
"""Bare places prove nothing where the habit is this high, or is measured on fewer points than this."""
_NAMES_THE_CENTRE = r"(?i)(?:city|town) (?:centre|center)|city square|downtown"
_MANY_NAMES, _EXAMPLES = 8, 3
_SEVERAL_NAMES = 4
"""Enough for a question, in a file whose points are seldom shared."""
_ONE_SPOT = 0.6
"""The share of a pile's names that must have a word or a venue in common to be names of one place."""
_NEXT_STREET_KM = 0.5
_FIXED_PINS = 0.75
"""With this share of its reports on shared points, a file was made from a list of pins."""
_ROUNDED = 0.1
_ROUND_DECIMALS = 3
_GRID_DECIMALS = 4
_ODD_ONES_OUT = _SEVERAL_TOWNS = 3
_WHOLE_MINUTE = 0.0025


def check(inspection: Inspection, piles: Piles, judged: "pd.Index[int]") -> list[Doubt]:
    """Take reports off centres, unless they are `judged` already, and give the doubts that did so.

    What the map search wrote for a town's centre goes too: a place name, and the city of those that name only a region.
    """
    upheld = inspection.judge(CheckName.CENTRE, [] if piles.piled.empty else _find(piles, piles.rows.drop(judged)))
    towns = piles.rows.loc[rows_of(each for each in upheld if each.facts["scale"] == Scale.TOWN)]
    if len(towns):
        inspection.write(towns.index[towns.groupby("point")["region_only"].transform("mean") > 0.5], {col.CITY: ""})
        named = towns[towns["name_key"] != ""]
        here = named.groupby(["point", "name_key"])["point"].transform("size")
        prevails = here > named.groupby("point")["point"].transform("size") / 2
        mostly_here = here > look_up(named["name_key"], piles.addresses.names["name_key"].value_counts()) / 2
        inspection.write(named.index[prevails & mostly_here & (here >= BUSY_PILE)], {col.PLACE_NAME: ""})
    return upheld


def _find(piles: Piles, rows: pd.DataFrame) -> Iterator[Suspicion]:
    table = piles.table[piles.table.index.isin(rows["point"])]
    rules, like_a_town, from_a_map_search = _weigh(piles, table, rows["bare"].sum())
    areas = _shared_areas(piles, rules.index[~like_a_town[rules.index]]).to_dict()
    members = piles.members(rules.index)
    for point, pile in zip(rules.index, table.loc[rules.index].to_dict("records"), strict=True):
        rule = rules[point]
        area = areas.get(point, "")
        on_it = members[point]
        if like_a_town[point]:
            yield of_a_point(on_it, rule, pile, scale=Scale.TOWN, area=pile[col.CITY])
            continue
        names = rows[col.PLACE_NAME][on_it]
        examples = names[names != ""].value_counts().index[:_EXAMPLES].tolist()
        rule = CheckRule.NAMES_OF_ONE_DISTRICT if area and rule == CheckRule.MANY_NAMES else rule
        yield of_a_point(on_it, rule, pile, scale=Scale.DISTRICT, area=area, names=pile["names"], examples=examples)
    if from_a_map_search:
        centres = table[like_a_town & table.index.isin(rules.index[[rule.proves for rule in rules]])]
        yield from _lesser_centres(rows[~rows["point"].isin(rules.index)], centres)


def _weigh(piles: Piles, table: pd.DataFrame, bare_in_all: int) -> tuple[pd.Series, "pd.Series[bool]", bool]:
    """Give the rule that speaks for each suspect pile, which piles look like towns, and whether a search made them."""
    voters = piles.voters
    busy = table["size"] >= BUSY_PILE
    fixed_pins = voters["point"].duplicated(keep=False).mean() >= _FIXED_PINS
    rounded = _is_rounded(voters)

    bare, beyond_chance = _only_the_city(table, voters)
    # On a list of pins, one may be a station that has its town's name.
    clearly_bare = beyond_chance & ((table["names"] > 0) | (busy & (not fixed_pins)))
    on_centres = table.loc[clearly_bare, "bare"].sum()
    geocoded = on_centres >= max(BUSY_PILE, bare_in_all - on_centres)
    # One town's centre is no evidence against that town's "Downtown"; the centres of several towns are.
    in_several_towns = bool(geocoded and table.loc[clearly_bare, col.CITY].nunique() >= _SEVERAL_TOWNS)
    from_a_map_search = in_several_towns or bool(geocoded and not fixed_pins)

    central = piles.piled.loc[piles.piled[col.PLACE_NAME].str.fullmatch(_NAMES_THE_CENTRE), "point"].value_counts()
    called_centre = (share(central, table["size"]) >= _BARE_IF_QUIET) & (in_several_towns or not fixed_pins)
    minutes = table[POINT] * 60
    on_whole_minutes = busy & ((minutes - minutes.round()).abs() < _WHOLE_MINUTE).all(axis="columns") & (not rounded)
    in_gazetteer = pd.Series(not rounded and gazetteer.is_a_citys_own_point(table), table.index)
    like_a_town = bare | called_centre | on_whole_minutes | in_gazetteer

    varied = _mixed(piles, table, _MANY_NAMES if fixed_pins or rounded or geocoded else _SEVERAL_NAMES)
    if rounded:
        # Rounding gathers many names on every busy point, and a centre is then only the odd one out.
        varied &= varied.groupby(table[col.CITY]).transform("sum") < _ODD_ONES_OUT
    no_one_name = bare | (varied & (table["names"] >= _MANY_NAMES)) | (table["named_share"] < 0.5)
    blank = (table["named_share"] + table["bare"] / table["size"] < 0.5) & (not (fixed_pins or rounded))
    fired = {
        CheckRule.ONLY_THE_CITY: clearly_bare,
        CheckRule.LIKE_OTHER_CENTRES: bare & from_a_map_search,
        CheckRule.CENTRE_IN_EVERY_TOWN: (called_centre | on_whole_minutes) & in_several_towns,
        CheckRule.NAMES_FROM_ELSEWHERE: piles.named_elsewhere(_NEXT_STREET_KM)[table.index] & (not rounded),
        CheckRule.GAZETTEER_POINT: in_gazetteer & no_one_name,
        CheckRule.GAZETTEER_SQUARE: busy & in_gazetteer,
        CheckRule.LISTED_PIN: busy & like_a_town & fixed_pins,
        CheckRule.OFTEN_THE_CITY: busy & bare,
        CheckRule.CALLED_THE_CENTRE: busy & called_centre,
        CheckRule.WHOLE_MINUTES: on_whole_minutes,
        CheckRule.NAMES_ON_CITY_POINT: varied & in_gazetteer,
        CheckRule.MANY_NAMES: varied,
        CheckRule.NAMELESS_PIN: busy & blank,
    }
    return first_to_fire(fired), like_a_town, from_a_map_search


def _mixed(piles: Piles, table: pd.DataFrame, fewest: int) -> "pd.Series[bool]":
    """Tell which piles have the `fewest` names or more, of which most share no word of their own and no venue."""
    mixed = (table["names"] >= fewest) & (table["top_share"] <= 0.5)
    if not mixed.any():
        return mixed
    piled = piles.piled
    said = piles.parts_on(table.index[mixed])
    names = piled[piled["point"].isin(table.index[mixed])].value_counts(["point", col.PLACE_NAME]).reset_index()
    words = names.assign(word=names[col.PLACE_NAME].str.lower().str.replace(",.*", "", regex=True).str.split())
    words = words.explode("word").dropna().astype({"word": "str"}).drop_duplicates()
    cities = {*said.loc[said["whole_city"], "key"].unique(), *name_keys(table.loc[mixed, col.CITY])}
    telling = ~words["word"].str.fullmatch(rf"{COMMON_WORDS}|[^\pL]+") & ~name_keys(words["word"]).isin(cities)
    by_word = words[telling].groupby(["point", "word"])["count"].sum().groupby("point").max()
    by_venue = commonest(said[~said["generic"] & said["venue"]], "point", "key")["count"]
    return mixed & (share(by_word, table["size"]) < _ONE_SPOT) & (share(by_venue, table["size"]) < _ONE_SPOT)


def _shared_areas(piles: Piles, points: "pd.Index[int]") -> "pd.Series[str]":
    """Give the district that most of a point's addresses name, where there is one."""
    said = piles.parts_on(points)
    said = said[~(said["region"] | said["whole_city"])]
    usual = commonest(said, "point", "key")
    usual = usual[usual["count"] > piles.table.loc[usual.index, "size"] / 2]
    return look_up(usual["key"], said.drop_duplicates("key").set_index("key")["text"])


def _only_the_city(piles: pd.DataFrame, voters: pd.DataFrame) -> tuple["pd.Series[bool]", "pd.Series[bool]"]:
    """Tell on which piles many places are only the city's name, and where that is far beyond the habit elsewhere."""
    by_point = voters.groupby("point").agg(bare=("bare", "mean"), town=(col.CITY, "first"))
    own = by_point["bare"]
    in_city = by_point.groupby("town")["bare"]
    others = in_city.transform("size") - 1
    city_habit = ((in_city.transform("sum") - own) / others.clip(lower=1))[piles.index]
    file_habit = ((own.sum() - own) / max(len(own) - 1, 1))[piles.index] if len(own) > 1 else own
    habit = np.maximum(city_habit, file_habit).clip(_LEAST_HABIT, 1)

    bare_share = piles["bare"] / piles["size"]
    many = bare_share >= np.where(piles["size"] >= BUSY_PILE, _BARE_IF_BUSY, _BARE_IF_QUIET)
    many &= (habit < _NO_PLACE_NAMES) & (bare_share >= np.minimum(_TIMES_THE_HABIT * habit, _NO_PLACE_NAMES))
    unlikely = scipy.special.bdtrc(piles["bare"] - 1, piles["size"], habit) < _CHANCE
    return many, many & unlikely & (len(own) >= _MIN_POINTS)


def _lesser_centres(rest: pd.DataFrame, centres: pd.DataFrame) -> Iterator[Suspicion]:
    """Find the points too little used to judge alone, in a file whose proven centres show how it was geocoded."""
    by_point = rest.groupby("point")
    only_a_town = by_point["bare"].transform("mean") >= _BARE_IF_QUIET
    again = only_a_town & ((by_point["bare"].transform("sum") > 1) | rest["region_only"])
    on_the_grid = pd.Series(False, rest.index)
    for axis in POINT:
        values = centres[axis]
        on_the_grid |= rest[axis].isin(values[values.duplicated() & (values.round(_GRID_DECIMALS) != values)])
    shown = {CheckRule.TOWN_AGAIN: rest.index[again], CheckRule.CENTRES_GRID: rest.index[on_the_grid & ~again]}
    yield gathered("scattered", shown, scale=Scale.TOWN)
    yield gathered("lone", {CheckRule.LONE_TOWN: rest.index[only_a_town & ~again & ~on_the_grid]}, scale=Scale.TOWN)


def _is_rounded(voters: pd.DataFrame) -> bool:
    points = voters.drop_duplicates("point")[POINT]
    round_ones = (points.round(_ROUND_DECIMALS) == points).all(axis="columns")
    return bool(round_ones.mean() >= _ROUNDED)
