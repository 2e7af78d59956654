"""Finding which known report each row of a newer file is. The work grows in step with the number of rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.workspace.updates import trace
from safecity.workspace.updates.holdings import FATE, FORMER, Fate, Holdings
from safecity.workspace.updates.likeness import IDENTICAL, RULE, MatchRule, WholeFile, judge

_ROW, _KNOWN = "row", "known"
_SHARED_KEYS = (
    (trace.SOURCE,),
    (trace.STORY,),
    (trace.STORY, trace.DAY),
    (trace.DAY, trace.TIME),
    (trace.DAY, trace.PLACE),
    (trace.DAY, trace.POINT),
    (trace.TIME, trace.PLACE),
    (trace.TIME, trace.POINT),
)
"""Only a row and a report that share one of these, or a rare word, are compared."""
_MOST_PER_KEY = 30
_RARE_WORDS = 3
_MOST_PER_WORD = 5
_CLEAR_LEAD = 0.1
_MOST_CANDIDATES = 3


@dataclass(frozen=True, eq=False)
class Matching:
    """What some rows turned out to be. The others are new."""

    same: pd.DataFrame
    """By row: the report's `id`, and the `FATE` of the version that it matched."""
    unclear: dict[int, dict[str, Fate]]
    """By row: the reports that it may be, likeliest first."""
    rules: dict[int, MatchRule]
    """By row, for both of those: the rule by which it was recognised."""
    copies: list[int]
    """Further rows with a story that was erased or replaced."""


def match(holdings: Holdings, rows: pd.DataFrame, source_ids: "pd.Series[str]", *, trust_ids: bool = False) -> Matching:
    """Match rows, indexed by position, to the reports that a dataset has or once had. No report gets two rows.

    With `trust_ids` the source's ids are permanent, and are believed even if no row matches a report exactly.
    """
    known = holdings.versions.assign(text=holdings.reports[col.TEXT].reset_index(drop=True)).fillna({"text": ""})
    rows = trace.hashes_of(rows, source_ids).assign(text=rows[col.TEXT])
    exact, whole_file = _match_exactly(rows, known)
    id_in_use = rows[trace.SOURCE].isin(known[trace.SOURCE])
    if trust_ids and id_in_use.any() and not whole_file.renumbered:
        whole_file = replace(whole_file, ids_hold=True)

    rows_left = rows.drop(index=exact.index)
    known_left = known[~known[col.ID].isin(known[col.ID].iloc[exact]) & ~known[FATE].isin(FORMER)]
    pairs = _candidates(rows_left, known_left)
    verdicts = judge(rows.iloc[pairs[_ROW]], known.iloc[pairs[_KNOWN]], id_in_use.to_numpy()[pairs[_ROW]], whole_file)
    pairs = pairs.join(known[[col.ID, FATE]], on=_KNOWN).join(verdicts)
    pairs = pairs[pairs[RULE].notna()].sort_values("strength", ascending=False, kind="stable")
    pairs = pairs.drop_duplicates([_ROW, col.ID])
    sure, unclear = _choose(pairs)

    same = pd.concat([exact, sure])
    copies = _copies(rows.drop(index=same.index), known)
    matched = known.iloc[same][[col.ID, FATE]].set_axis(same.index).sort_index()
    unclear = {row: reports for row, reports in unclear.items() if row not in copies}
    by_pair = dict(zip(zip(pairs[_ROW], pairs[col.ID], strict=True), pairs[RULE], strict=True))
    likeliest = {row: next(iter(reports)) for row, reports in unclear.items()} | matched[col.ID][sure.index].to_dict()
    rules = dict.fromkeys(exact.index, IDENTICAL)
    rules.update((row, by_pair[row, report]) for row, report in likeliest.items())
    return Matching(matched, unclear, rules, sorted(copies))


def _match_exactly(rows: pd.DataFrame, known: pd.DataFrame) -> tuple["pd.Series[int]", WholeFile]:
    """Pair equal content, by the facts that both sides have a column for. Copies go first to their own id and tags."""
    content = [trace.STORY, *(name for name in trace.FACTS if rows[name].any() and known[name].any())]
    former = known[FATE].isin(FORMER)
    found: pd.Series = pd.Series(np.empty(0, int), pd.Index([], int))
    for versions in (known[~former], known[former]):
        for keys in ([trace.SOURCE, trace.TAGS], [trace.SOURCE], [trace.TAGS], []):
            free = versions[~versions[col.ID].isin(known[col.ID].iloc[found])]
            rows_left = rows.drop(index=found.index)
            if not rows_left[trace.STORY].isin(free[trace.STORY]).any():
                break
            paired = _pair_in_turn(rows_left, free, [*content, *keys])
            found = pd.concat([found, paired[~known[col.ID].iloc[paired].duplicated().to_numpy()]])

    now = rows[trace.SOURCE].to_numpy()[found.index]
    before = known[trace.SOURCE].to_numpy()[found]
    both = (now != trace.UNKNOWN) & (before != trace.UNKNOWN)
    moved = both & (now != before)
    renumbered = bool(np.isin(now[moved], known[trace.SOURCE]).any() or moved.sum() > len(rows) / 2)
    ids_hold = bool((both & ~moved).any()) and not renumbered
    if not renumbered:
        # Two people can pick the same answer from a list.
        found = found[~moved | (rows[trace.WORDS].to_numpy()[found.index] >= trace.TELLING_WORDS)]

    kept = known[known[FATE] == Fate.KEPT]
    stories = kept[trace.STORY]
    repeated = kept.index.isin(found) | (stories.isin(rows[trace.STORY]) & kept[trace.WORDS].ge(trace.TELLING_WORDS))
    return found, WholeFile(ids_hold, renumbered, whole=bool(repeated.sum() >= len(kept) / 2))


def _pair_in_turn(rows: pd.DataFrame, known: pd.DataFrame, keys: list[str]) -> "pd.Series[int]":
    left, right = (
        side[keys].assign(turn=side.groupby(keys, sort=False).cumcount()).reset_index(names=name)
        for side, name in ((rows, _ROW), (known, _KNOWN))
    )
    return left.merge(right, on=[*keys, "turn"]).set_index(_ROW)[_KNOWN]


def _candidates(rows: pd.DataFrame, known: pd.DataFrame) -> pd.DataFrame:
    """List the pairs of a row and a report that are worth comparing."""
    if rows.empty or known.empty:
        return pd.DataFrame({_ROW: [], _KNOWN: []}, dtype=int)
    pairs = [_sharing(_knowing(rows, keys), _knowing(known, keys), keys) for keys in _SHARED_KEYS]
    own, theirs = _words(rows), _words(known)
    counts = [side["word"].value_counts() for side in (own, theirs)]
    spread = pd.concat(counts, axis="columns", join="inner").max(axis="columns")
    own = own.assign(spread=own["word"].map(spread[spread <= _MOST_PER_WORD])).dropna()
    rarest = own.sort_values("spread", kind="stable").groupby(level=0).head(_RARE_WORDS)
    pairs.append(_sharing(rarest, theirs[theirs["word"].isin(rarest["word"])], ["word"]))
    return pd.concat(pairs).drop_duplicates(ignore_index=True)


def _knowing(side: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    chosen = side[list(keys)]
    return chosen[(chosen.to_numpy() != trace.UNKNOWN).all(axis=1)]


def _words(side: pd.DataFrame) -> pd.DataFrame:
    words = side["text"].str.lower().str.replace(r"[^\p{L}\p{M}\p{N}]+", " ", regex=True).str.split().explode().dropna()
    table = words.astype("str").to_frame("word")
    return table[~table.reset_index().duplicated().to_numpy()]


def _sharing(rows: pd.DataFrame, known: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Pair the rows and reports that share some keys."""
    # A key that a crowd of reports share tells none of them apart, and would make the work quadratic.
    few = known[known.groupby(list(keys), sort=False)[keys[0]].transform("size") <= _MOST_PER_KEY]
    return rows.reset_index(names=_ROW).merge(few.reset_index(names=_KNOWN), on=list(keys))[[_ROW, _KNOWN]]


def _choose(pairs: pd.DataFrame) -> tuple["pd.Series[int]", dict[int, dict[str, Fate]]]:
    """Take a sure pair only where neither its row nor its report has a near rival. The strongest come first."""
    chosen = [pairs[:0]]
    while True:
        clear = pairs["sure"].copy()
        for side in (_ROW, col.ID):
            rivals = pairs.groupby(side, sort=False)["strength"]
            clear &= rivals.cumcount().eq(0) & ~(rivals.shift(-1) > pairs["strength"] - _CLEAR_LEAD)
        if not clear.any():
            break
        chosen.append(pairs[clear])
        pairs = pairs[~pairs[_ROW].isin(chosen[-1][_ROW]) & ~pairs[col.ID].isin(chosen[-1][col.ID])]
    unclear: dict[int, dict[str, Fate]] = {}
    # Pending and undone reports do not count, so to add a row that resembles one makes no duplicate.
    worth_asking = pairs[~pairs[FATE].isin([Fate.PENDING, Fate.UNDONE])].groupby(_ROW).head(_MOST_CANDIDATES)
    for row, report, fate in worth_asking[[_ROW, col.ID, FATE]].itertuples(index=False):
        unclear.setdefault(row, {})[report] = Fate(fate)
    return pd.concat(chosen).set_index(_ROW)[_KNOWN], dict(sorted(unclear.items()))


def _copies(rows: pd.DataFrame, known: pd.DataFrame) -> set[int]:
    """Find further copies of an erased or replaced story, sent again for the same day."""
    is_kept = known[trace.STORY].isin(known[trace.STORY][known[FATE] == Fate.KEPT])
    gone = known[known[FATE].eq(Fate.ERASED) | (known[FATE].eq(Fate.SUPERSEDED) & ~is_kept)]
    gone = gone.loc[gone[trace.WORDS] >= trace.TELLING_WORDS, [trace.STORY, trace.DAY]]
    return set(rows.reset_index(names=_ROW).merge(gone)[_ROW])
