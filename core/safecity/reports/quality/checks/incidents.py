"""Several reports of one incident: sent again in other words, or by those who saw it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from safecity.geography.distances import POINT, in_space
from safecity.reports import columns as col
from safecity.reports.people import linked
from safecity.reports.quality.doubts import CheckName, Suspicion, open_questions, rows_of
from safecity.reports.quality.inspection import Inspection
from safecity.reports.quality.rules import CheckRule
from safecity.words import word_keys

_NEAR_KM = 0.2
_PLACE_KM = 0.3
_MINUTES = 60
_DAY = 24 * 60
_NEIGHBOURS, _CROWD = 8, 30
"""Each report is compared with so many others. More than a `_CROWD` of them together are an event, not an incident."""
_LEAST_ALIKE = {True: (2, 0.3), False: (3, 0.6)}
"""The unusual words that two stories must share, as a number and as a part of the shorter's, with and without times."""
_USUAL_SHARE = 0.05
_USUAL_AT_LEAST = 2
_STORIES_SAMPLED = 2000
_BURST = _LISTED_DAYS = 3
_A_PLACE, _OF_THE_FILE = 5, 0.005
"""The reports that a brief asks of a place by default; and the share of a file that is worth a question anywhere."""


def check(inspection: Inspection) -> None:
    """Count a confirmed incident's first report alone, and give one number to the reports of each open question."""
    upheld = inspection.judge(CheckName.INCIDENT, _find(inspection.table))
    inspection.write(rows_of(upheld).difference([each.facts["first"] for each in upheld]), {col.COUNTED: False})
    asked = open_questions(inspection.doubts, [CheckName.INCIDENT], minor_too=True)
    numbers = pd.Series({row: doubt.facts["first"] for doubt in asked for row in doubt.rows}, dtype="Int32")
    inspection.write(numbers.index, {col.INCIDENT: numbers})


def _find(table: pd.DataFrame) -> Iterator[Suspicion]:
    placed = table[col.COUNTED] & (table[col.LATITUDE].notna() | (table[col.PLACE_NAME] != ""))
    if col.LEFT_OUT in table:
        # Otherwise the one report that is kept for an incident could be one that she has left out.
        placed &= ~table[col.LEFT_OUT]
    read = [col.ID, col.TEXT, col.DATE, col.TIME, col.LINE, col.REPORTER, col.PLACE_NAME, col.CITY, *POINT]
    rows = table.loc[placed, [*read, col.CAMPAIGN, col.DOUBTED_TIME]]
    rows = rows.sort_values([col.DATE, col.TIME, col.LINE]).reset_index(names="row")
    rows[col.TIME] = rows[col.TIME].mask(rows[col.DOUBTED_TIME]).astype(float)
    space = _space(rows)
    pairs = _close_pairs(rows, space)
    if pairs.empty:
        return
    places = scipy.spatial.KDTree(space)
    for members, rule in _suspects(rows, pairs, places):
        incident = rows.iloc[members]
        at_place = _reports_near(places, members[0])
        facts = {
            "day": incident[col.DATE].iloc[0],
            "times": incident[col.TIME].dropna().astype(int).tolist(),
            "place": next(filter(None, incident[col.PLACE_NAME]), ""),
            "first": int(incident["row"].iloc[0]),
        }
        # Her answer is about these very reports, and its key must not outlive them with a place or a date in it.
        subject = hashlib.sha256("\n".join(sorted(incident[col.ID])).encode()).hexdigest()[:8]
        minor = not _matters(len(members), at_place, len(table))
        yield Suspicion(subject, pd.Index(incident["row"].to_numpy(), dtype="int64"), rule, facts, minor)


def _space(rows: pd.DataFrame) -> NDArray[np.float64]:
    """Give each report a position in km. Each name without a point lies by itself, far off the Earth."""
    space = in_space(rows)
    named = rows[col.LATITUDE].isna().to_numpy()
    space[named] = 10_000 + 10 * rows[named].groupby([col.CITY, col.PLACE_NAME]).ngroup().to_numpy()[:, None]
    return space


def _reports_near(places: "scipy.spatial.KDTree", row: int) -> int:
    return len(places.query_ball_point(places.data[row], _PLACE_KM))


def _close_pairs(rows: pd.DataFrame, space: NDArray[np.float64]) -> pd.DataFrame:
    """List the pairs, `one` and `other`, at one place: within the hour if they are `timed`, else on one day."""
    days = ((rows[col.DATE] - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy()
    timed = rows[col.TIME].notna().to_numpy()
    by_clock = _neighbours(space, (days * _DAY + rows[col.TIME].to_numpy()) / _MINUTES)
    # At a workshop, many tell of one place in the same words.
    wanting = rows[col.DATE].isin(rows.loc[~timed, col.DATE]) & ~rows[col.CAMPAIGN]
    by_day = _neighbours(space, np.where(wanting, 2 * days, np.nan))
    by_day = by_day[~(timed[by_day["one"]] & timed[by_day["other"]])]
    pairs = pd.concat([by_clock.assign(timed=True), by_day.assign(timed=False)], ignore_index=True)
    groups = _groups(len(rows), pairs)
    pairs["group"] = groups[pairs["one"]]
    return pairs[np.bincount(groups)[pairs["group"]] <= _CROWD]


def _neighbours(space: NDArray[np.float64], moments: NDArray[np.float64]) -> pd.DataFrame:
    """Pair the rows that are near each other, and whose known `moments` differ by one at most."""
    known = np.flatnonzero(~np.isnan(moments))
    points = np.column_stack([space / _NEAR_KM, moments])[known]
    away, nearest = scipy.spatial.KDTree(points).query(points, _NEIGHBOURS, p=np.inf, distance_upper_bound=1 + 1e-6)
    one, turn = np.nonzero(np.isfinite(away))
    ends = np.sort(known[np.column_stack([one, np.asarray(nearest)[one, turn]])], axis=1)
    return pd.DataFrame(ends[ends[:, 0] < ends[:, 1]], columns=["one", "other"]).drop_duplicates()


def _groups(size: int, pairs: pd.DataFrame) -> NDArray[np.intp]:
    return linked(size, [pd.Series(np.tile(np.arange(len(pairs)), 2), np.concatenate([pairs["one"], pairs["other"]]))])


def _members(groups: NDArray[np.intp], at_least: int) -> dict[int, NDArray[np.intp]]:
    rows = np.flatnonzero(np.bincount(groups)[groups] >= at_least)
    return {int(groups[rows[at[0]]]): rows[at] for at in pd.Series(rows).groupby(groups[rows]).indices.values()}


def _suspects(
    rows: pd.DataFrame, pairs: pd.DataFrame, places: "scipy.spatial.KDTree"
) -> Iterator[tuple[NDArray[np.intp], CheckRule]]:
    """Give each set of rows that may be one incident, with the weakest rule that holds it together."""
    reporters = rows[col.REPORTER].astype(float).to_numpy()
    alike = _alike(_own_stories(rows), pairs)
    same_reporter = pairs["timed"] & (reporters[pairs["one"]] == reporters[pairs["other"]])
    pairs = pairs.assign(rule=np.select([same_reporter, alike & pairs["timed"], alike], [0, 1, 2], -1))
    links = pairs[pairs["rule"] >= 0]
    incidents = _groups(len(rows), links)
    weakest = links["rule"].groupby(incidents[links["one"]]).max()

    in_bursts = np.zeros(len(rows), bool)
    for members in _sudden_bursts(rows, pairs[pairs["timed"]], places):
        if len(set(incidents[members])) >= _BURST:
            in_bursts[members] = True
            yield members, CheckRule.SUDDEN_BURST
    for incident, members in _members(incidents, 2).items():
        if len(members := members[~in_bursts[members]]) > 1:
            yield (
                members,
                (CheckRule.SAME_REPORTER, CheckRule.SAME_DETAILS, CheckRule.SAME_DETAILS_THAT_DAY)[weakest[incident]],
            )


def _sudden_bursts(
    rows: pd.DataFrame, pairs: pd.DataFrame, places: "scipy.spatial.KDTree"
) -> Iterator[NDArray[np.intp]]:
    """Find a few reports within the hour that are most of their place's, and most of their city's that day."""
    groups = _groups(len(rows), pairs)
    sizes = np.bincount(groups)[groups]
    that_day = rows.groupby([col.CITY, col.DATE])[col.ID].transform("size")
    groups = np.where((sizes > that_day / 2) & ~rows[col.CAMPAIGN], groups, len(rows) + np.arange(len(rows)))
    for members in _members(groups, _BURST).values():
        first, last = rows[col.TIME].iloc[members[[0, -1]]]
        if (last - first) % _DAY <= _MINUTES and 2 * len(members) >= _reports_near(places, members[0]):
            yield members


def _own_stories(rows: pd.DataFrame) -> "pd.Series[str]":
    """Blank the stories that return on several days, which were picked from a list."""
    return rows[col.TEXT].mask(rows.groupby(col.TEXT)[col.DATE].transform("nunique") >= _LISTED_DAYS, "")


def _alike(stories: "pd.Series[str]", pairs: pd.DataFrame) -> NDArray[np.bool_]:
    """Tell which pairs' stories share enough words that the rest of the file seldom uses."""
    texts = stories.tolist()
    words_in = cache(lambda text: frozenset(word_keys(text)) - _small_words())
    sampled = range(0, len(texts), len(texts) // _STORIES_SAMPLED + 1)
    usual = max(_USUAL_AT_LEAST, _USUAL_SHARE * len(sampled))
    members = defaultdict[int, set[int]](set)
    for one, other, _, group in (listed := list(pairs.itertuples(index=False, name=None))):
        members[group] |= {one, other}

    def uses(rows: Iterable[int]) -> Counter[str]:
        return Counter(word for row in rows if row in sampled for word in words_in(texts[row]))

    # Most files have no pair that is alike enough to need the words of all the others.
    in_the_file = cache(lambda: uses(sampled))
    in_group = cache(lambda group: uses(members[group]))

    def is_alike(one: int, other: int, timed: bool, group: int) -> bool:
        least, part = _LEAST_ALIKE[timed]
        these = words_in(texts[one])
        those = words_in(texts[other])
        needed = max(least, part * min(len(these), len(those)))
        shared = these & those
        return len(shared) >= needed and sum(in_the_file()[w] - in_group(group)[w] <= usual for w in shared) >= needed

    return np.array([is_alike(*pair) for pair in listed], bool)


@cache
def _small_words() -> frozenset[str]:
    """List the stop words of the commonest languages, since the stories' own languages are not known yet."""
    from stopwordsiso import stopwords

    return frozenset(word_keys(" ".join(stopwords(["en", "es", "pt", "fr", "de", "it", "hi", "ar", "sw", "id"]))))


def _matters(reports: int, at_place: int, in_file: int) -> bool:
    """Tell whether an answer could make or unmake a place, or would move the file's figures."""
    makes_the_place = reports >= max(_BURST, at_place / 2) or at_place >= _A_PLACE > at_place - reports + 1
    return makes_the_place or reports - 1 >= _OF_THE_FILE * in_file
