"""Loading back what this program exported. Such a file has her edits where the source's values were, and may be old.

So it changes only the cells that hold something never seen here, which she must have typed into the file.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

import pandas as pd

from safecity.geography.points import POINT
from safecity.reports import columns as col
from safecity.reports.categories import name_for
from safecity.reports.dataset import CategoryEdits, Edits, Entries
from safecity.reports.editing import apply_edits
from safecity.reports.reading.lexicon.headers import OWN_COLUMNS
from safecity.reports.table import new_table
from safecity.words import word_keys
from safecity.workspace.updates import trace
from safecity.workspace.updates.holdings import FORMER, Fate, Holdings
from safecity.workspace.updates.incoming import Incoming, differences

EARLIER = "earlier_answers"
"""The field of `Edits` that holds hashes of the answers which she has since changed."""
NOTED_FIELDS = ("corrections", "mended")
_CORRECTED = "corrected"
_SOURCE_TAGS = "tags_in_source"
_MENDABLE = {
    trace.STORY: [col.TEXT, *col.OF_THE_STORY],
    trace.DAY: [col.DATE],
    trace.TIME: [col.TIME, col.SAYS_AM],
    trace.PLACE: [col.PLACE],
    trace.POINT: POINT,
}
"""The columns that she can mend, each with those that go with it, by their part of a trace."""


def is_own_export(incoming: Incoming, holdings: Holdings, edits: Entries) -> bool:
    """Tell whether Export, `convert` or `classify` wrote a file.

    A source may have the same eight columns as `convert`, so those alone count only if they hold her edits.
    """
    headers = set(incoming.reading.get("headers", ()))
    if incoming.withdrawn is not None or not headers.issuperset(OWN_COLUMNS):
        return False
    if {col.CITY, col.COUNTRY} <= headers or col.probability.names(headers):
        return True
    rows = incoming.reports[incoming.reports[col.ID].isin(holdings.reports[col.ID])]
    kept = holdings.of_ids(rows[col.ID])
    return bool(edits) and (_has_her_words(rows, kept, edits) or _mostly_has_her_tags(rows, holdings, edits))


def _has_her_words(rows: pd.DataFrame, kept: pd.DataFrame, edits: Entries) -> bool:
    hers = _her_hashes(edits)
    edited = rows[col.ID].isin(list(hers))
    return any(
        _hashed(name, cell) in hers[report] - {_hashed(name, source)}
        for name in (col.TEXT, col.PLACE)
        for report, cell, source in zip(rows[col.ID][edited], rows[name][edited], kept[name][edited], strict=True)
        if cell
    )


def _mostly_has_her_tags(rows: pd.DataFrame, holdings: Holdings, edits: Entries) -> bool:
    """Tell whether more rows have her tags than the source's. One row could, by a moderator's choice."""
    if not any(edits.get(name) for name in ("corrections", *(each.name for each in fields(CategoryEdits)))):
        return False
    edited = apply_edits(holdings.reports, Edits.of(edits)).set_index(col.ID).loc[rows[col.ID]]
    given, hers, source = (
        each.map({cell: frozenset(map(name_for, cell.split("|"))) for cell in each.unique()}).to_numpy()
        for each in (rows[col.TAGS], edited[col.STANDING_TAGS], edited[col.TAGS])
    )
    return bool((given == hers).sum() > (given == source).sum())


def _her_hashes(edits: Entries) -> dict[str, set[str]]:
    """By report, the values that she gives it or once gave it."""
    hers = {report: set(noted) for report, noted in edits.get(EARLIER, {}).items()}
    for report, own in edits.get("mended", {}).items():
        hers.setdefault(report, set()).update(_hashed(name, value) for name, value in own.items())
    return hers


def noting_earlier_answers(edits: Entries, newer: Entries, among: Iterable[str] | None = None) -> Entries:
    """Give the entries that note, as hashes, the mended values and corrections that `newer` edits no longer have."""
    noted: dict[str, dict[str, bool]] = {}
    for report in edits.get("corrections", {}).keys() - newer.get("corrections", {}).keys():
        noted[report] = {_CORRECTED: True}
    for report, own in edits.get("mended", {}).items():
        for name, value in own.items():
            if newer.get("mended", {}).get(report, {}).get(name, ...) != value:
                noted.setdefault(report, {})[_hashed(name, value)] = True
    wanted = noted.keys() if among is None or not noted else noted.keys() & set(among)
    return {EARLIER: {report: newer.get(EARLIER, {}).get(report, {}) | noted[report] for report in wanted}}


def _hashed(name: str, value: Any) -> str:
    """Hash a value, alike whether it comes from `Edits.mended` or from its cell in an export."""
    if pd.isna(value):
        spelt = ""
    elif name in (col.TEXT, col.PLACE):
        spelt = " ".join(word_keys(value))
    else:
        spelt = str(value)[:10] if name == col.DATE else f"{value:.5f}"
    return hashlib.blake2b(f"{name} {spelt}".encode(), digest_size=8).hexdigest()


def has_answered(edits: Entries, report: str) -> bool:
    """Tell whether she has corrected a report's categories here, even if she has since taken that back."""
    return report in edits.get("corrections", {}) or _CORRECTED in edits.get(EARLIER, {}).get(report, {})


def as_the_source_has_it(incoming: Incoming, holdings: Holdings, edits: Entries) -> Incoming:
    """Give an export of her own with the kept values in place of her edits and of all that has been replaced."""
    rows = incoming.reports[incoming.reports[col.ID].isin(holdings.reports[col.ID])]
    kept = holdings.of_ids(rows[col.ID])
    typed = incoming.laid_over(kept, rows)
    is_known = _known_cells(typed, kept, holdings, edits)
    facts = is_known[list(trace.FACTS)].all(axis="columns") & (kept[col.DATE].notna() | kept[col.PLACE].ne(""))
    # Another dataset's export may have the same ids.
    is_ours = (is_known[trace.STORY] & (facts | typed[col.TEXT].ne(""))) | facts

    # What `convert` wrote may be a newer file of the source, with a name taken out of a story that she has mended.
    hers = edits.get("mended", {}) if _SOURCE_TAGS in incoming.reading["headers"] else {}
    stays = dict.fromkeys(typed.columns, rows[col.ID].isin(holdings.traces_by_fate(*FORMER)[col.ID]))
    stays[col.REPORTER] = is_ours
    # A report that she moved to another place was exported with that place's city, and no point.
    was_edited = rows[col.ID].isin([*edits.get("mended", ()), *edits.get(EARLIER, ())])
    stays[col.CITY] = stays[col.CITY] | was_edited
    for part, names in _MENDABLE.items():
        is_mended = rows[col.ID].isin([report for report, own in hers.items() if names[0] in own])
        stays |= dict.fromkeys(names, is_known[part] | is_mended)
    tags = [col.TAGS, col.SPELLINGS, *col.tag.each(col.tag.names(typed))]
    stays |= dict.fromkeys(tags, _has_her_tags(incoming, rows, edits) | is_known[trace.TAGS])
    source = kept.reindex(columns=typed.columns)
    ours = pd.DataFrame({name: typed[name].mask(stays[name], source[name]) for name in typed.columns})[is_ours]
    ours = ours.assign(**{col.LINE: rows[col.LINE]})

    others = incoming.reports.drop(index=ours.index)
    if len(ours) and _SOURCE_TAGS in incoming.reading["headers"]:
        # It has this dataset's ids, which tell a report that has gone however she had rewritten it.
        others = others[~others[col.ID].isin(holdings.traces[col.ID]) | others[col.ID].isin(rows[col.ID])]
    reports = pd.concat([ours, others]).sort_index()
    # The file has a column for each of her categories, where the source may only list them.
    reports = reports.drop(columns=[name for name in tags if name not in holdings.reports])
    named = holdings.source_ids_for(ours)
    named = pd.concat([named, incoming.source_ids[others.index]]).sort_index().reset_index(drop=True)
    return replace(incoming, reports=new_table(reports), named=named, reading={}, lists_tags=True)


def _known_cells(typed: pd.DataFrame, kept: pd.DataFrame, holdings: Holdings, edits: Entries) -> pd.DataFrame:
    """Tell, by part of a trace, where a row has what the source or she says, or once said."""
    ids = typed[col.ID]
    former = holdings.traces_by_fate(*FORMER)
    same = ~differences(kept, typed)
    own_hashes = holdings.traces_for(typed, Fate.KEPT)
    hers = _her_hashes(edits)
    edited = typed[ids.isin(list(hers))]
    known = {}
    for part, (name, *_) in (_MENDABLE | {trace.TAGS: [col.TAGS]}).items():
        once = trace.are_among(own_hashes, former, [col.ID, part])
        is_same = same[POINT].all(axis="columns") if part == trace.POINT else same[name]
        known[part] = is_same | once
        if part != trace.TAGS:
            cells = zip(edited.index, edited[col.ID], edited[name], strict=True)
            known[part] |= typed.index.isin([row for row, report, cell in cells if _hashed(name, cell) in hers[report]])
    known[trace.POINT] |= ids.isin(list(hers)) & typed[col.LATITUDE].isna()
    return pd.DataFrame(known, typed.index)


def _has_her_tags(incoming: Incoming, rows: pd.DataFrame, edits: Entries) -> "pd.Series[bool]":
    """Tell in which rows her edits can explain a difference in tags."""
    # `convert` may have written a newer file of the source, whose tags are news unless her edits can explain them.
    everywhere = _SOURCE_TAGS in incoming.reading["headers"] or any(
        edits.get(each.name) for each in fields(CategoryEdits)
    )
    return pd.Series([everywhere or has_answered(edits, report) for report in rows[col.ID]], rows.index, bool)
