"""Every tag of a reports table, and the category that it stands for until the user says otherwise."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports import columns as col
from safecity.reports.categories import FORMS, OTHER, name_for
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.values.contacts import has_contact
from safecity.reports.reading.values.tags import forms_in_tag, is_vague
from safecity.reports.table import tags_of

MOST_CATEGORIES = 50
"""Beside the forms and the yes-or-no columns. Rarer tags count as "Other"."""
_MOST_WORDS_IN_CHOICE = 8
_RARE, _RARE_SHARE, _MOST_RARE = 3, 0.005, 10
"""Under this many reports, or this share, a tag is rare. More rare tags than this are nobody's list of choices."""
_CHOSEN, _CHOSEN_SHARE = 5, 0.02
"""A sentence that this many reports give word for word, and this share, was picked from a list."""
_LEAD_IN = re.compile(r"(.+?)\s*(?:[:：=(]|[-–—]\s|\s[-–—])")
Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Tag:
    """One tag of the source, in all its spellings."""

    key: str
    """Its `name_for`, which its spellings share."""
    written: str
    """Its commonest spelling."""
    rows: NDArray[np.intp]
    categories: tuple[str, ...]
    """What it is understood as. Empty for a tag such as "None"."""
    is_typed: bool = False
    """Whether it seems to be a reporter's own words, and no choice from a list."""


def tells_something(tag: str) -> bool:
    """Tell whether a tag is worded as a person tells of her own case."""
    words = len(tag.split())
    return words > _MOST_WORDS_IN_CHOICE or (words > 1 and (says("sentence", tag) or says("tag.own_case", tag)))


def source_tags(reports: pd.DataFrame) -> list[Tag]:
    """List a table's tags in the order in which they first appear."""
    columns = set(col.tag.names(reports))
    found = _as_written(reports, columns)
    typed = _typed(found, columns, int(reports[col.TAGS].ne("").sum()))
    own = [tag for tag in found if tag.categories == (tag.key,) and tag.key not in {*FORMS, *columns, *typed}]
    typed |= {tag.key for tag in sorted(own, key=lambda tag: -len(tag.rows))[MOST_CATEGORIES:]}
    other = next((tag.key for tag in found if is_just("tag.other", tag.written)), OTHER)

    def settled(tag: Tag) -> Tag:
        names_form = not FORMS.keys().isdisjoint(tag.categories)
        return Tag(tag.key, tag.written, tag.rows, tag.categories if names_form else (other,), is_typed=True)

    return [settled(tag) if tag.key in typed else tag for tag in found]


def _as_written(reports: pd.DataFrame, columns: Collection[str]) -> list[Tag]:
    rows, spellings = defaultdict[str, list[NDArray[np.intp]]](list), defaultdict[str, Counter[str]](Counter)
    understood: dict[str, tuple[str, ...]] = {}
    cells = reports[col.TAGS] + "\0" + reports[col.SPELLINGS]
    for cell, own in cells.groupby(cells.to_numpy(), sort=False).indices.items():
        for key, (written, categories) in _tags_in(*str(cell).split("\0")).items():
            rows[key].append(np.asarray(own))
            spellings[key][written] += len(own)
            understood.setdefault(key, categories or ((key,) if key in columns else ()))
    tags = [
        Tag(key, spellings[key].most_common(1)[0][0], np.sort(np.concatenate(rows[key])), understood[key])
        for key in rows
    ]
    return sorted(tags, key=lambda tag: (tag.rows[0], tag.key))


@lru_cache(maxsize=4096)
def _tags_in(listed: str, spellings: str) -> dict[str, tuple[str, tuple[str, ...]]]:
    names = [name for name in listed.split("|") if name]
    spelt = {each: tuple(form for form in forms_in_tag(each) if form in names) for each in spellings.split("|")}
    tags = {each: forms for each, forms in spelt.items() if forms}
    explained = {form for forms in tags.values() for form in forms}
    tags |= {name: () if is_just("tag.none", name) else (name_for(name),) for name in names if name not in explained}
    return {name_for(written): (written, categories) for written, categories in tags.items()}


def _typed(tags: list[Tag], columns: Collection[str], tagged: int) -> set[str]:
    """Some forms put "Other:" before what a reporter types. Others do not, and show it by a long tail of rare tags."""
    doubtful = [tag for tag in tags if tag.categories and tag.key not in columns and not is_vague(tag.written)]
    marked = {tag for tag in doubtful if _follows_other(tag.written) or has_contact(tag.written)}
    chosen = max(_CHOSEN, _CHOSEN_SHARE * tagged)
    told = {tag for tag in doubtful if len(tag.rows) < chosen and tells_something(tag.written)} - marked
    # A comma cuts what she typed into several tags.
    typed_rows = {row for tag in marked | told for row in tag.rows.tolist()}
    own = {tag for tag in doubtful if tag.categories == (tag.key,) and tag.key not in FORMS}
    pieces = {tag for tag in own if len(tag.rows) < chosen and typed_rows.issuperset(tag.rows.tolist())}
    rare = {tag for tag in own if len(tag.rows) < max(_RARE, _RARE_SHARE * tagged)} - marked - told - pieces
    has_tail = len(rare) > _MOST_RARE or bool(told & own)
    return {tag.key for tag in marked | told | pieces | (rare if has_tail else set())}


def _follows_other(tag: str) -> bool:
    lead = _LEAD_IN.match(tag)
    return lead is not None and is_just("tag.other", lead[1])


def tag_answers(
    reports: pd.DataFrame, tags: list[Tag], meanings: Mapping[str, str] | None = None, whole: Callable[[str], str] = str
) -> pd.DataFrame:
    """Give yes, no or missing for each report, with a column named for each category.

    A report whose tags are all vague says no to nothing specific. `meanings` puts tags, by key, in other categories,
    and `whole` gives the category that one will be merged into, which decides whether it is vague.
    """
    meanings, nowhere = meanings or {}, np.zeros(len(reports), bool)
    listed, lost = (defaultdict[str, Flags](nowhere.copy) for _ in range(2))
    # A table with a column for a vague tag, such as our own export, already says what that leaves unknown.
    # The corpus's published answers stand too, or no score could be compared with the paper's.
    specific, tagged, settled = nowhere.copy(), nowhere.copy(), reports[col.SPLIT].ne("").to_numpy(copy=True)
    for tag in tags:
        now = (meanings[tag.key],) if tag.key in meanings else tag.categories
        for name in now:
            listed[name][tag.rows] = True
        for name in set(tag.categories) - set(now):
            lost[name][tag.rows] = True
        tagged[tag.rows] = True
        specific[tag.rows] |= not now or not all(is_vague(whole(name)) for name in now)
        for name in filter(is_vague, tag.categories):
            settled[tag.rows] |= tags_of(reports, name).to_numpy(bool, na_value=False)[tag.rows]
    unclear = tagged & ~specific & ~settled
    # A drafted report stands on no line of the file, and was never offered its choices.
    tagged &= reports[col.LINE].notna().to_numpy() | reports[col.LINE].isna().all()
    answers = {}
    for name in dict.fromkeys([*listed, *col.tag.names(reports)]):
        given = tags_of(reports, name)
        said_yes = given.to_numpy(bool, na_value=False)
        yes = listed[name] | (said_yes & ~lost[name])
        # A list that uses a tag offers it to every report; a yes-or-no column says itself where it was asked.
        known = given.notna().to_numpy() | (tagged & (listed[name] & ~said_yes).any())
        known &= (~unclear | is_vague(whole(name))) & (yes.any() or not lost[name].any())
        answers[name] = pd.arrays.BooleanArray(yes, ~(yes | known))
    return pd.DataFrame(answers, reports.index)
