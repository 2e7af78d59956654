"""The same report entered more than once."""

from collections.abc import Iterator

import pandas as pd

from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion, gathered
from safecity.reports.quality.rules import CheckRule
from safecity.reports.table import text_keys

# In letters. Two people may well write the same phrase, and hardly the same sentence on the same day.
_PHRASE, _SENTENCE, _PARAGRAPH = 20, 50, 120
_MANY_USES = 5
_MANY_OCCASIONS = 3
_HAS_A_LIST, _MOSTLY_A_LIST = 0.01, 0.3
"""The shares of a file's reports with a recurring text at which that text, and then every text, is a list's answer."""
_PROOF_ODDS, _DOUBT_ODDS = 20, 3
"""How many times more often than by chance a common text must meet itself at one place and moment."""
_PASTING_MINUTES = 5
_MOMENT = [col.DATE, col.TIME]
_WHERE = [col.PLACE, col.CITY, *POINT]


def find(table: pd.DataFrame) -> Iterator[Suspicion]:
    """Suspect the later uses of a story: those sent again, those pasted elsewhere, and those that only look alike."""
    keys = text_keys(table[col.TEXT])
    everything = table[[*_MOMENT, *_WHERE, col.TAGS, col.LINE]].assign(
        story=keys.factorize()[0],
        letters=keys.str.len(),
        pinned=table[col.DATE].notna() & (table[col.LATITUDE].notna() | (table[col.PLACE] != "")),
    )
    rows = everything[everything["story"].duplicated(keep=False) & (everything["letters"] > 0)]
    if rows.empty:
        return
    rows = _with_habits(rows.sort_values(col.LINE, kind="stable"), len(table))
    common = rows["listed"] | (rows["letters"] < _PHRASE)
    resent, odds = _resent(rows[common], everything)

    again = {CheckRule.SENT_AGAIN: _repeated(rows[~common])}
    proven = {CheckRule.COMMON_WORDS_RESENT: resent} if odds >= _PROOF_ODDS else {}
    yield (repeated := gathered("repeated", again | proven, pasted=False))
    rest = rows[rows["letters"] >= _PHRASE].drop(repeated.rows, errors="ignore")
    yield (pasted := gathered("pasted", _pasted(rest), pasted=True))
    doubtful = {CheckRule.COMMON_WORDS_MEET: resent} if _DOUBT_ODDS <= odds < _PROOF_ODDS else {}
    yield gathered("alike", _alike(rest.drop(pasted.rows)) | doubtful)


def _with_habits(rows: pd.DataFrame, reports: int) -> pd.DataFrame:
    """Mark the texts that are `recurring` on many occasions, and those that look `listed` by a form."""
    story = rows["story"]
    long_enough = rows["letters"] >= _PHRASE
    marks = rows[[*_MOMENT, *_WHERE]].assign(undated_tags=rows[col.TAGS].where(rows[col.DATE].isna()))
    occasion = marks.groupby(list(marks), dropna=False).ngroup()
    moment = marks.groupby(_MOMENT, dropna=False).ngroup().where(rows[col.TIME].notna(), occasion)
    uses, occasions = (occasion.groupby(story).transform(how) for how in ("size", "nunique"))
    much_used = long_enough & (uses >= _MANY_USES)
    beside_others = story.where(much_used).groupby(occasion).transform("nunique") > 1
    recurring = (long_enough & (occasions >= _MANY_OCCASIONS)) | (much_used & (beside_others | ~rows["pinned"]))
    # A list has several answers. One text alone, all on one minute, was pasted.
    recurring &= (story[recurring].nunique() > 1) | (moment.groupby(story).transform("nunique") > 1) | ~rows["pinned"]
    returning = recurring | (long_enough & ((occasions > 1) | ~rows["pinned"]))
    mostly = returning.sum() >= _MOSTLY_A_LIST * reports and story[returning].nunique() > 1
    of_that_length = recurring.groupby(rows["letters"] >= _SENTENCE).transform("sum")
    listed = mostly | (recurring & (of_that_length >= _HAS_A_LIST * reports))
    return rows.assign(uses=uses, recurring=recurring, listed=listed, in_a_list_file=mostly)


def _repeated(rows: pd.DataFrame) -> "pd.Index[int]":
    """Find the later entries of a person's own words with the same place, date and time."""
    long = rows["letters"] >= _SENTENCE
    # A person sends her story again with another tag; a survey's stock sentence stands over many sets of them.
    tag_sets = rows.groupby("story")[col.TAGS].transform("nunique")
    compared = {
        col.PLACE: rows[col.PLACE].mask(rows[col.LATITUDE].notna() & long, ""),
        col.TAGS: rows[col.TAGS].where(rows[col.DATE].isna() & (tag_sets >= _MANY_OCCASIONS), ""),
    }
    again = rows.assign(**compared).duplicated(["story", *_MOMENT, *_WHERE, col.TAGS])
    return rows.index[again & (rows["pinned"] | long)]


def _resent(common: pd.DataFrame, everything: pd.DataFrame) -> tuple["pd.Index[int]", float]:
    """Find common texts that meet only themselves at one place and moment, and say how far that is beyond chance.

    Chance is measured by how often different texts meet.
    """
    again = common[common["pinned"] & common.duplicated(["story", *_MOMENT, *_WHERE])]
    if again.empty:
        return again.index, 0
    pinned = everything[everything["pinned"]]
    occasion = pinned.groupby([*_MOMENT, *_WHERE], dropna=False).ngroup()
    met = pinned["story"].groupby(occasion).agg(["size", "nunique"])
    there = met.loc[occasion[again.index]].set_axis(again.index)
    # Two friends may both write "staring".
    alone = (there["nunique"] == 1) & ((again["letters"] >= _PHRASE) | (there["size"] > 2))
    mixed = occasion[occasion.index.isin(common.index) & occasion.isin(met.index[met["nunique"] > 1])].nunique()
    same_by_chance = (common["story"].value_counts(normalize=True) ** 2).sum()
    same_by_chance *= len(common) / len(everything)
    pairs = there.loc[alone, "size"].sum() / 2
    return again.index[alone], float(pairs * (1 - same_by_chance) / same_by_chance / (mixed + 1))


def _pasted(rows: pd.DataFrame) -> dict[CheckRule, "pd.Index[int]"]:
    """Find a person's own words under another place or time, and a sentence entered again and again at one sitting."""
    rows = rows[~rows["in_a_list_file"]]
    day = rows.groupby(["story", col.DATE]).ngroup()
    same_day = day.duplicated() & rows[col.DATE].notna()
    long = rows["letters"] >= _SENTENCE
    own = ~rows["recurring"]
    often_that_day = day.map(day.value_counts()) >= _MANY_USES
    follows = (day.diff() == 0) & (rows[col.LINE].diff() == 1) & rows[col.TIME].diff().between(0, _PASTING_MINUTES)
    streak = (~follows.fillna(False)).cumsum()
    sitting = day.isin(day[streak.map(streak.value_counts()) >= _MANY_USES])
    same_minute = rows.duplicated(["story", *_MOMENT]) & rows[col.TIME].notna() & ~rows["listed"]
    return {
        CheckRule.SAME_DAY: rows.index[own & same_day & (long | often_that_day)],
        CheckRule.SAME_PARAGRAPH: rows.index[own & rows.duplicated("story") & (rows["letters"] >= _PARAGRAPH)],
        CheckRule.ONE_SITTING: rows.index[~own & same_day & long & (sitting | same_minute)],
    }


def _alike(rows: pd.DataFrame) -> dict[CheckRule, "pd.Index[int]"]:
    """Find repeats that could be copies or a list's answers: with nothing to tell them apart, or crowding one day."""
    same = rows.duplicated(["story", *_MOMENT, *_WHERE, col.TAGS]) & ~rows["pinned"] & (rows["letters"] >= _SENTENCE)
    that_day = rows.groupby(["story", col.DATE])["story"].transform("size")
    crowds = (that_day >= (rows["uses"] / 2).clip(lower=_MANY_OCCASIONS)) & (rows["letters"] >= _SENTENCE)
    odd = rows["recurring"] & ~rows["in_a_list_file"] & (crowds | (rows["letters"] >= _PARAGRAPH))
    return {
        CheckRule.NOTHING_APART: rows.index[same],
        CheckRule.CROWDING_ONE_DAY: rows.index[odd & ~same & rows.duplicated("story")],
    }
