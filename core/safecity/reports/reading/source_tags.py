"""Every tag of a reports table, and the category that it stands for until the user says otherwise."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, OTHER, TYPED_ANSWERS, name_for
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.values.contacts import has_contact
from safecity.reports.reading.values.tags import choose_links, forms_in_tag, is_vague
from safecity.reports.table import tags_of

MOST_CATEGORIES = 50
"""Beside the forms and the yes-or-no columns. Rarer tags count together."""
_MOST_WORDS_IN_CHOICE = 8
_CHOSEN, _CHOSEN_SHARE = 5, 0.02
"""A sentence that this many reports give word for word, and this share, was picked from a list."""
_LEAD_IN = re.compile(r"(.+?)\s*(?:[:：=(]|[-–—]\s|\s[-–—])")
Flags = NDArray[np.bool_]


class WhyTyped(Enum):
    """Why a tag is taken for a reporter's own words, and no choice from a list."""

    AFTER_OTHER = msg("A reporter typed it after “Other”.")
    CONTACT = msg("It holds a phone number or an email address.")
    SENTENCE = msg("It seems typed by a reporter.")
    """As in "my uncle did it" on few reports, or "Ramesh" where a comma has cut it from such words."""
    TOO_MANY = msg("The file has too many tags, and this one is rare.")


@dataclass(frozen=True, eq=False)
class Tag:
    """One tag of the source, in all its spellings."""

    key: str
    """Its `name_for`, which its spellings share."""
    written: str
    """Its commonest spelling."""
    rows: NDArray[np.intp]
    categories: tuple[str, ...]
    """Its one category, which is a form if it is linked to one. A tag such as "None" has none."""
    stored_as: tuple[str, ...] = ()
    """The forms under whose names the table lists it. Tables from several files may list several tags as one form."""
    typed: WhyTyped | None = None
    """Set if it seems to be a reporter's own words."""

    @property
    def is_bare(self) -> bool:
        """Whether it is only a form's name, as a drafted report and our own output have it."""
        return self.written in FORMS

    @property
    def spelling(self) -> str:
        """How it is shown."""
        return FORMS[self.written].label if self.is_bare else self.written

    @property
    def own_name(self) -> str:
        """The name of its category while that is linked to no form."""
        return f"{self.key}_tag" if self.key in FORMS else self.key


def tells_something(tag: str) -> bool:
    """Tell whether a tag is worded as a person tells of her own case."""
    words = len(tag.split())
    return words > _MOST_WORDS_IN_CHOICE or (words > 1 and (says("sentence", tag) or says("tag.own_case", tag)))


def source_tags(reports: pd.DataFrame) -> list[Tag]:
    """List a table's tags in the order in which they first appear."""
    columns = set(col.tag.names(reports))
    found = _linked(_as_written(reports, columns))
    typed = _typed(found, columns, int(reports[col.TAGS].ne("").sum()))
    own = [tag for tag in found if tag.categories == (tag.key,) and tag.key not in {*FORMS, *columns, *typed}]
    typed |= {tag.key: WhyTyped.TOO_MANY for tag in sorted(own, key=lambda tag: -len(tag.rows))[MOST_CATEGORIES:]}
    other = next((tag.key for tag in found if is_just("tag.other", tag.written)), "")

    def settled(tag: Tag, why: WhyTyped) -> Tag:
        # A file's own "Other" keeps its count.
        name = TYPED_ANSWERS if other and why != WhyTyped.AFTER_OTHER else other or OTHER
        return replace(tag, categories=(name,), typed=why)

    return [settled(tag, typed[tag.key]) if tag.key in typed else tag for tag in found]


def _as_written(reports: pd.DataFrame, columns: Collection[str]) -> list[Tag]:
    rows = defaultdict[str, list[NDArray[np.intp]]](list)
    spellings = defaultdict[str, Counter[str]](Counter)
    stored = defaultdict[str, dict[str, None]](dict)
    cells = reports[col.TAGS] + "\0" + reports[col.SPELLINGS]
    for cell, own in cells.groupby(cells.to_numpy(), sort=False).indices.items():
        for key, (written, forms) in _tags_in(*str(cell).split("\0")).items():
            rows[key].append(np.asarray(own))
            spellings[key][written] += len(own)
            stored[key] |= dict.fromkeys(forms)

    def tag(key: str) -> Tag:
        written = max(spellings[key], key=lambda each: (each not in FORMS, spellings[key][each]))
        is_none = is_just("tag.none", written) and key not in columns
        return Tag(key, written, np.sort(np.concatenate(rows[key])), () if is_none else (key,), tuple(stored[key]))

    return [tag(key) for key in rows]


def spellings_of(listed: str, spellings: str) -> list[str]:
    """Give one report's tags as they were written, from its `tags` and `spellings`."""
    return [FORMS[each].label if each in FORMS else each for each, _ in _tags_in(listed, spellings).values()]


@lru_cache(maxsize=4096)
def _tags_in(listed: str, spellings: str) -> dict[str, tuple[str, tuple[str, ...]]]:
    names = [name for name in listed.split("|") if name]
    spelt = {each: tuple(form for form in forms_in_tag(each) if form in names) for each in spellings.split("|")}
    tags = {each: forms for each, forms in spelt.items() if forms}
    explained = {form for forms in tags.values() for form in forms}
    tags |= {name: () for name in names if name not in explained}
    return {name_for(written): (written, forms) for written, forms in tags.items()}


def _linked(tags: list[Tag]) -> list[Tag]:
    """Link one tag to each form. Reports that have only the form's name, such as drafted ones, have that tag too."""
    by_key = {tag.key: tag for tag in tags}
    spelt = [tag for tag in tags if tag.stored_as or (tag.key in FORMS and not tag.is_bare)]
    for key, form in choose_links({tag.written: len(tag.rows) for tag in spelt}).items():
        rows = by_key[key].rows
        if key != form and form in by_key:
            rows = np.union1d(rows, by_key.pop(form).rows)
        by_key[key] = replace(by_key[key], rows=rows, categories=(form,))
    return sorted(by_key.values(), key=lambda tag: (tag.rows[0], tag.key))


def _typed(tags: list[Tag], columns: Collection[str], tagged: int) -> dict[str, WhyTyped]:
    own = [tag for tag in tags if tag.categories == (tag.key,) and tag.key not in {*FORMS, *columns}]
    own = [tag for tag in own if not is_vague(tag.written)]
    few = [tag for tag in own if len(tag.rows) < max(_CHOSEN, _CHOSEN_SHARE * tagged)]
    typed = {tag: WhyTyped.SENTENCE for tag in few if tells_something(tag.written)}
    typed |= {tag: WhyTyped.CONTACT for tag in own if has_contact(tag.written)}
    typed |= {tag: WhyTyped.AFTER_OTHER for tag in own if _follows_other(tag.written)}
    beside = {row for tag in typed for row in tag.rows.tolist()}
    pieces = {tag: WhyTyped.SENTENCE for tag in few if beside.issuperset(tag.rows.tolist())}
    return {tag.key: why for tag, why in (pieces | typed).items()}


def _follows_other(tag: str) -> bool:
    lead = _LEAD_IN.match(tag)
    return lead is not None and is_just("tag.other", lead[1])


def tag_answers(
    reports: pd.DataFrame,
    tags: list[Tag],
    meanings: Mapping[str, tuple[str, ...]] | None = None,
    whole: Callable[[str], str] = str,
) -> pd.DataFrame:
    """Give yes, no or missing for each report, with a column named for each category.

    "Other" says no to the list's choices. A report whose tags are all vague in another way, such as "Harassment", says
    no to nothing specific. `meanings` puts tags, by key, in other categories, and `whole` gives the category that one
    will be merged into, which decides whether it is vague.
    """
    meanings = meanings or {}
    nowhere = np.zeros(len(reports), bool)
    listed, lost, asked = (defaultdict[str, Flags](nowhere.copy) for _ in range(3))
    # A table with a column for a vague tag, such as our own export, already says what that leaves unknown.
    specific = nowhere.copy()
    tagged = nowhere.copy()
    # The corpus's published answers stand too, or no score could be compared with the paper's.
    settled = reports[col.SPLIT].ne("").to_numpy(copy=True)
    for tag in tags:
        now = meanings.get(tag.key, tag.categories)
        for name in now:
            listed[name][tag.rows] = True
        for stored in {*tag.categories, *tag.stored_as} - set(now):
            lost[stored][tag.rows] = True
            for name in now:
                asked[name] |= tags_of(reports, stored).notna().to_numpy()
        tagged[tag.rows] = True
        is_none_of_these = tag.typed == WhyTyped.AFTER_OTHER or is_just("tag.other", tag.written)
        specific[tag.rows] |= is_none_of_these or not now or not all(is_vague(whole(name)) for name in now)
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
        known = given.notna().to_numpy() | asked[name]
        known |= tagged & (listed[name] & ~said_yes & ~asked[name]).any()
        known &= (~unclear | is_vague(whole(name))) & (yes.any() or not lost[name].any())
        answers[name] = pd.arrays.BooleanArray(yes, ~(yes | known))
    return pd.DataFrame(answers, reports.index)
