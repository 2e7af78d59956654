"""Points that stand for a whole city or district, where a map search puts a report that names no more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from safecity.geography import gazetteer
from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.place_names import COMMON_WORDS, name_keys
from safecity.reports.quality.check import PointCheck, Suspicion, with_values
from safecity.reports.quality.doubts import CheckName, Doubt, rows_of
from safecity.reports.quality.piles import BUSY_PILE, Piles, Scale, point_subject
from safecity.reports.quality.rules import Certainty, Rule, first_to_fire
from safecity.reports.tallies import commonest, look_up, share

ONLY_THE_CITY = Rule(
    "only-the-city", Certainty.PROVEN, "Many of them name only the city, as reports at other points seldom do."
)
LIKE_OTHER_CENTRES = Rule(
    "like-other-centres",
    Certainty.PROVEN,
    "They name only the city, in a file whose other centres show that its points came from a map search.",
)
CENTRE_IN_EVERY_TOWN = Rule(
    "centre-in-every-town",
    Certainty.PROVEN,
    "The point looks like a centre, and the file has proven centres in several towns.",
)
NAMES_FROM_ELSEWHERE = Rule(
    "names-from-elsewhere",
    Certainty.PROVEN,
    "Four or more of their place names are of places that the file puts elsewhere.",
)
GAZETTEER_POINT = Rule(
    "gazetteer-point",
    Certainty.PROVEN,
    "It is the very point that a map search gives for a city, and they agree on no place there.",
)
GAZETTEER_SQUARE = Rule(
    "gazetteer-square",
    Certainty.LIKELY_RIGHT,
    "It is the very point that a map search gives for a city, but they agree on a place there.",
)
LISTED_PIN = Rule(
    "listed-pin",
    Certainty.LIKELY_RIGHT,
    "It looks like a town’s centre, but the file’s points seem picked from a list.",
)
OFTEN_THE_CITY = Rule(
    "often-the-city", Certainty.LIKELY_FAULTY, "Many of them name only the city, though reports elsewhere do too."
)
CALLED_THE_CENTRE = Rule("called-the-centre", Certainty.LIKELY_FAULTY, "Its name is that of a town’s centre.")
WHOLE_MINUTES = Rule(
    "whole-minutes", Certainty.LIKELY_FAULTY, "Its coordinates are whole minutes of arc, as lists of towns give them."
)
NAMES_OF_ONE_DISTRICT = Rule(
    "names-of-one-district", Certainty.LIKELY_FAULTY, "They give many different places, all in one district."
)
NAMES_ON_CITY_POINT = Rule(
    "names-on-city-point",
    Certainty.LIKELY_FAULTY,
    "They give several places, on the very point that a map search gives for a city.",
)
MANY_NAMES = Rule("many-names", Certainty.LIKELY_RIGHT, "They give many names, which may be corners of one place.")
NAMELESS_PIN = Rule(
    "nameless-pin", Certainty.LIKELY_FAULTY, "They name no place, in a file whose points are seldom shared."
)
TOWN_AGAIN = Rule(
    "town-again",
    Certainty.PROVEN,
    "They name only a town, more than once, in a file whose points came from a map search.",
)
CENTRES_GRID = Rule(
    "centres-grid",
    Certainty.PROVEN,
    "Their coordinates repeat a centre’s to the last digit, as clicks on a zoomed-out map do.",
)
LONE_TOWN = Rule(
    "lone-town", Certainty.LIKELY_FAULTY, "Each names only a town, in a file whose points came from a map search."
)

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
_ROUNDED, _ROUND_DECIMALS, _GRID_DECIMALS = 0.1, 3, 4
_ODD_ONES_OUT = _SEVERAL_TOWNS = 3
_WHOLE_MINUTE = 0.0025


@dataclass(frozen=True, eq=False)
class _Signs:
    """The evidence that the rules use: three facts about the whole file, and the rest for each shared point."""

    fixed_pins: bool
    in_several_towns: bool
    """Whether several towns have a proven centre."""
    from_a_map_search: bool
    busy: "pd.Series[bool]"
    bare: "pd.Series[bool]"
    """Many of its reports name only the city. It is `clearly_bare` if they do so far more than reports elsewhere."""
    clearly_bare: "pd.Series[bool]"
    called_centre: "pd.Series[bool]"
    on_whole_minutes: "pd.Series[bool]"
    in_gazetteer: "pd.Series[bool]"
    mixed: "pd.Series[bool]"
    several_names: "pd.Series[bool]"
    named_elsewhere: "pd.Series[bool]"
    mostly_unnamed: "pd.Series[bool]"
    blank: "pd.Series[bool]"
    """Most of its reports name nothing, not even a city, in a file where a shared point is unusual."""

    @cached_property
    def like_a_town(self) -> "pd.Series[bool]":
        return self.bare | self.called_centre | self.on_whole_minutes | self.in_gazetteer


@dataclass(frozen=True)
class CentrePoints(PointCheck):
    name = CheckName.CENTRE

    piles: Piles
    judged: "pd.Index[int]"
    """The rows of points that an earlier check has spoken of."""

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        if self.piles.piled.empty:
            return
        rows = self.piles.rows.drop(self.judged)
        piles = self.piles.table[self.piles.table.index.isin(rows["point"])]
        signs = self._signs(piles, rows)
        rules = first_to_fire(self._fired(signs))
        areas = self._shared_areas(rules.index[~signs.like_a_town[rules.index]]).to_dict()
        members = self.piles.members(rules.index)
        for point, pile in zip(rules.index, piles.loc[rules.index].to_dict("records"), strict=True):
            town, area = signs.like_a_town[point], areas.get(point, "")
            facts = {
                "point": (pile[col.LATITUDE], pile[col.LONGITUDE]),
                "scale": Scale.TOWN if town else Scale.DISTRICT,
                "names": pile["names"],
                "examples": [] if town else self._commonest_names(members[point]),
                "area": pile[col.CITY] if town else area,
            }
            rule = NAMES_OF_ONE_DISTRICT if area and rules[point] == MANY_NAMES else rules[point]
            yield Suspicion(point_subject(*facts["point"]), members[point], rule, facts)
        if signs.from_a_map_search:
            proven = rules.index[[rule.proves for rule in rules]]
            centres = piles[signs.like_a_town & piles.index.isin(proven)]
            yield from _lesser_centres(rows[~rows["point"].isin(rules.index)], centres)

    @staticmethod
    def _fired(signs: _Signs) -> dict[Rule, "pd.Series[bool]"]:
        """Tell for which piles each rule holds. The first that does speaks for a pile."""
        looks_central = signs.called_centre | signs.on_whole_minutes
        return {
            ONLY_THE_CITY: signs.clearly_bare,
            LIKE_OTHER_CENTRES: signs.bare & signs.from_a_map_search,
            CENTRE_IN_EVERY_TOWN: looks_central & signs.in_several_towns,
            NAMES_FROM_ELSEWHERE: signs.named_elsewhere,
            GAZETTEER_POINT: signs.in_gazetteer & (signs.bare | signs.mixed | signs.mostly_unnamed),
            GAZETTEER_SQUARE: signs.busy & signs.in_gazetteer,
            LISTED_PIN: signs.busy & signs.like_a_town & signs.fixed_pins,
            OFTEN_THE_CITY: signs.busy & signs.bare,
            CALLED_THE_CENTRE: signs.busy & signs.called_centre,
            WHOLE_MINUTES: signs.on_whole_minutes,
            NAMES_ON_CITY_POINT: signs.several_names & signs.in_gazetteer,
            MANY_NAMES: signs.mixed | signs.several_names,
            NAMELESS_PIN: signs.busy & signs.blank,
        }

    def _signs(self, piles: pd.DataFrame, rows: pd.DataFrame) -> _Signs:
        voters = self.piles.voters
        fixed_pins, rounded = voters["point"].duplicated(keep=False).mean() >= _FIXED_PINS, _is_rounded(voters)
        busy = piles["size"] >= BUSY_PILE

        bare, beyond_chance = _only_the_city(piles, voters)
        # On a list of pins, one may be a station that has its town's name.
        clearly_bare = beyond_chance & ((piles["names"] > 0) | (busy & (not fixed_pins)))
        on_centres = piles.loc[clearly_bare, "bare"].sum()
        geocoded = on_centres >= max(BUSY_PILE, rows["bare"].sum() - on_centres)
        # One town's centre is no evidence against that town's "Downtown"; the centres of several towns are.
        in_several_towns = geocoded and piles.loc[clearly_bare, col.CITY].nunique() >= _SEVERAL_TOWNS

        mixed = self._mixed(piles, _MANY_NAMES)
        if rounded:
            # Rounding gathers many names on every busy point, and a centre is then only the odd one out.
            mixed &= mixed.groupby(piles[col.CITY]).transform("sum") < _ODD_ONES_OUT
        return _Signs(
            fixed_pins=bool(fixed_pins),
            in_several_towns=bool(in_several_towns),
            from_a_map_search=bool(in_several_towns or (geocoded and not fixed_pins)),
            busy=busy,
            bare=bare,
            clearly_bare=clearly_bare,
            called_centre=self._named_as_centre(piles) & (in_several_towns or not fixed_pins),
            on_whole_minutes=busy & _on_whole_minutes(piles) & (not rounded),
            in_gazetteer=pd.Series(not rounded and gazetteer.is_a_citys_own_point(piles), piles.index),
            mixed=mixed,
            several_names=mixed if fixed_pins or rounded or geocoded else self._mixed(piles, _SEVERAL_NAMES),
            named_elsewhere=self.piles.named_elsewhere(_NEXT_STREET_KM)[piles.index] & (not rounded),
            mostly_unnamed=piles["named_share"] < 0.5,
            blank=(piles["named_share"] + piles["bare"] / piles["size"] < 0.5) & (not (fixed_pins or rounded)),
        )

    def act(self, table: pd.DataFrame, upheld: Sequence[Doubt]) -> pd.DataFrame:
        towns = self.piles.rows.loc[rows_of(each for each in upheld if each.facts["scale"] == Scale.TOWN)]
        in_no_town = towns.index[towns.groupby("point")["region_only"].transform("mean") > 0.5]
        table = with_values(super().act(table, upheld), in_no_town, {col.CITY: ""})
        return with_values(table, self._named_by_geocoder(towns), {col.PLACE_NAME: ""})

    def _named_as_centre(self, piles: pd.DataFrame) -> "pd.Series[bool]":
        piled = self.piles.piled
        central = piled.loc[piled[col.PLACE_NAME].str.fullmatch(_NAMES_THE_CENTRE), "point"].value_counts()
        return share(central, piles["size"]) >= _BARE_IF_QUIET

    def _mixed(self, piles: pd.DataFrame, fewest: int) -> "pd.Series[bool]":
        """Tell which piles have the `fewest` names or more, of which most share no word of their own and no venue."""
        mixed = (piles["names"] >= fewest) & (piles["top_share"] <= 0.5)
        if not mixed.any():
            return mixed
        piled, said = self.piles.piled, self.piles.parts_on(piles.index[mixed])
        names = piled[piled["point"].isin(piles.index[mixed])].value_counts(["point", col.PLACE_NAME]).reset_index()
        words = names.assign(word=names[col.PLACE_NAME].str.lower().str.replace(",.*", "", regex=True).str.split())
        words = words.explode("word").dropna().astype({"word": "str"}).drop_duplicates()
        cities = {*said.loc[said["whole_city"], "key"].unique(), *name_keys(piles.loc[mixed, col.CITY])}
        telling = ~words["word"].str.fullmatch(rf"{COMMON_WORDS}|[^\pL]+") & ~name_keys(words["word"]).isin(cities)
        by_word = words[telling].groupby(["point", "word"])["count"].sum().groupby("point").max()
        by_venue = commonest(said[~said["generic"] & said["venue"]], "point", "key")["count"]
        return mixed & (share(by_word, piles["size"]) < _ONE_SPOT) & (share(by_venue, piles["size"]) < _ONE_SPOT)

    def _commonest_names(self, rows: "pd.Index[int]") -> list[str]:
        names = self.piles.rows[col.PLACE_NAME][rows]
        return names[names != ""].value_counts().index[:_EXAMPLES].tolist()

    def _shared_areas(self, points: "pd.Index[int]") -> "pd.Series[str]":
        """Give the district that most of a point's addresses name, where there is one."""
        said = self.piles.parts_on(points)
        said = said[~(said["region"] | said["whole_city"])]
        usual = commonest(said, "point", "key")
        usual = usual[usual["count"] > self.piles.table.loc[usual.index, "size"] / 2]
        return look_up(usual["key"], said.drop_duplicates("key").set_index("key")["text"])

    def _named_by_geocoder(self, on_centres: pd.DataFrame) -> "pd.Index[int]":
        """Find the reports whose place name came from the map search: it is usual on a centre, and rare elsewhere."""
        named = on_centres[on_centres["name_key"] != ""]
        here = named.groupby(["point", "name_key"])["point"].transform("size")
        prevails = here > named.groupby("point")["point"].transform("size") / 2
        mostly_here = here > look_up(named["name_key"], self.piles.addresses.names["name_key"].value_counts()) / 2
        return named.index[prevails & mostly_here & (here >= BUSY_PILE)]


def _only_the_city(piles: pd.DataFrame, voters: pd.DataFrame) -> tuple["pd.Series[bool]", "pd.Series[bool]"]:
    """Tell on which piles many places are only the city's name, and where that is far beyond the habit elsewhere."""
    by_point = voters.groupby("point").agg(bare=("bare", "mean"), town=(col.CITY, "first"))
    own, in_city = by_point["bare"], by_point.groupby("town")["bare"]
    others = in_city.transform("size") - 1
    city_habit = ((in_city.transform("sum") - own) / others.clip(lower=1))[piles.index]
    file_habit = ((own.sum() - own) / max(len(own) - 1, 1))[piles.index] if len(own) > 1 else own
    habit = np.maximum(city_habit, file_habit).clip(_LEAST_HABIT, 1)

    bare_share = piles["bare"] / piles["size"]
    many = bare_share >= np.where(piles["size"] >= BUSY_PILE, _BARE_IF_BUSY, _BARE_IF_QUIET)
    many &= (habit < _NO_PLACE_NAMES) & (bare_share >= np.minimum(_TIMES_THE_HABIT * habit, _NO_PLACE_NAMES))
    unlikely = bdtrc(piles["bare"] - 1, piles["size"], habit) < _CHANCE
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
    shown = {TOWN_AGAIN: rest.index[again], CENTRES_GRID: rest.index[on_the_grid & ~again]}
    yield Suspicion.gathered("scattered", shown, {"scale": Scale.TOWN})
    yield Suspicion("lone", rest.index[only_a_town & ~again & ~on_the_grid], LONE_TOWN, {"scale": Scale.TOWN})


def _is_rounded(voters: pd.DataFrame) -> bool:
    points = voters.drop_duplicates("point")[POINT]
    round_ones = (points.round(_ROUND_DECIMALS) == points).all(axis="columns")
    return bool(round_ones.mean() >= _ROUNDED)


def _on_whole_minutes(points: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which points lie on whole minutes of arc, as gazetteers give towns."""
    minutes = points[POINT] * 60
    return ((minutes - minutes.round()).abs() < _WHOLE_MINUTE).all(axis="columns")
