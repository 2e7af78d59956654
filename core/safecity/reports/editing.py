"""The one step that lays the user's edits over her reports. Every later stage reads its result."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz.distance import Indel

from safecity.geography.points import POINT
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, name_for
from safecity.reports.dataset import Edits, ReportEdits
from safecity.reports.place_names import name_keys
from safecity.reports.reading.values.cells import each
from safecity.reports.tagging import Tagging

MENDABLE = (col.TEXT, col.DATE, col.TIME, col.LATITUDE, col.LONGITUDE, col.PLACE)
"""The columns that she can change. In `Edits.mended` a date is in ISO form, and a time in minutes."""
_RESPELT = 0.85


def apply_edits(reports: pd.DataFrame, edits: Edits) -> pd.DataFrame:
    """Give `edited_reports` for a caller that has no `Tagging` yet."""
    return edited_reports(Tagging(reports, edits), edits)


def edited_reports(tagging: Tagging, edits: ReportEdits) -> pd.DataFrame:
    """Give the reports with the user's edits, indexed by position, with the columns of `col.EDITED`.

    There are columns for each category that she has not hidden or merged away. A correction takes the place of its tag,
    and the source's own stays beside it. A mended value takes the place of the source's, which `View.as_read` still
    gives.
    """
    reports = tagging.reports.reset_index(drop=True).rename_axis(col.POSITION)
    reports = reports.drop(columns=col.tag.each(col.tag.names(reports)))
    tags = tagging.answers.set_axis(reports.index)
    corrections = _corrections(reports, edits, tagging)
    columns: dict[str, pd.Series[Any]] = {col.IN_PUBLIC: reports[col.ID].map(edits.in_public).astype("boolean")}
    columns[col.LEFT_OUT] = reports[col.ID].isin(list(edits.left_out))
    columns |= _mended_columns(reports, edits.mended)
    unknown = pd.Series(pd.NA, reports.index, "boolean")
    standing = {}
    for name in tagging.categories(corrections.columns).where(lambda each: not each.is_hidden):
        tagged, corrected = tags.get(name, unknown), corrections.get(name, unknown)
        columns[col.tag(name)] = standing[name] = corrected.fillna(tagged)
        columns[col.source_tag(name)], columns[col.correction(name)] = tagged, corrected
    columns[col.STANDING_TAGS] = _standing_tags(reports[col.TAGS], standing, tagging)
    edited = pd.concat([reports, pd.DataFrame(columns)], axis="columns")
    return col.EDITED.check(edited.loc[:, ~edited.columns.duplicated(keep="last")])


def _corrections(reports: pd.DataFrame, edits: ReportEdits, tagging: Tagging) -> pd.DataFrame:
    """Give her corrections, with a column for each category. A no to one part of a merged category is dropped."""
    given = pd.DataFrame.from_dict(edits.corrections, orient="index", dtype="boolean")
    given = given.reindex(reports[col.ID]).set_axis(reports.index)
    parts = {
        name: given[name].where(given[name].fillna(False)) for name in given.columns if tagging.whole(name) != name
    }
    return tagging.merged(given.assign(**parts))


def _standing_tags(listed: "pd.Series[str]", answers: Mapping[str, pd.Series], tagging: Tagging) -> "pd.Series[str]":
    """Rewrite each report's list of tags so that it agrees with its `answers`, which include her edits."""
    understood = {tag.key: tag.categories for tag in tagging.tags}
    names = np.array(list(answers), object)
    yes = pd.DataFrame(answers, listed.index).to_numpy(bool, na_value=False)

    def standing(row: tuple[str, bytes]) -> str:
        holds = set(names[np.frombuffer(row[1], bool)])
        meant = {tag: understood.get(name_for(tag), [name_for(tag)]) for tag in row[0].split("|") if tag}
        meant |= {form: [form] for form in meant.keys() & FORMS.keys()}
        staying = {tag for tag, categories in meant.items() if holds.issuperset(categories)}
        added = holds.difference(*(meant[tag] for tag in staying))
        return "|".join(sorted(staying | {tagging.written.get(name, name) for name in added}))

    rows = pd.Series(list(zip(listed.tolist(), map(np.ndarray.tobytes, yes), strict=True)), listed.index, object)
    return each(rows, standing, "str")


def _mended_columns(reports: pd.DataFrame, mended: Mapping[str, Mapping[str, Any]]) -> "dict[str, pd.Series[Any]]":
    columns: dict[str, pd.Series[Any]] = {}
    for name in MENDABLE:
        values = {report: own[name] for report, own in mended.items() if name in own}
        columns[col.mended(name)] = hers = reports[col.ID].isin(list(values))
        if hers.any():
            given = pd.Series([values[report] for report in reports[col.ID][hers]], reports.index[hers], object)
            columns[name] = reports[name].copy()
            columns[name].loc[hers] = given.astype(reports[name].dtype)
    if len(moved := _moved(reports, columns)):
        columns |= {name: columns.get(name, reports[name]).mask(reports.index.isin(moved)) for name in POINT}
        there = reports[~columns[col.mended(col.PLACE)] & reports[col.CITY].ne("")]
        cities = there[col.CITY].groupby(_first_names(there[col.PLACE]))
        city = _first_names(columns[col.PLACE][moved]).map(cities.first()[cities.nunique() == 1])
        columns[col.CITY] = city.reindex(reports.index).astype("str").fillna(reports[col.CITY])
    # What she took out of a story must not live on in its translation.
    return columns | {name: reports[name].mask(columns[col.mended(col.TEXT)], "") for name in col.OF_THE_STORY}


def _moved(reports: pd.DataFrame, mended: "Mapping[str, pd.Series[Any]]") -> pd.Index:
    """Find the reports to which she gave another place and no point, whose old point would count them wrongly."""
    rows = reports.index[mended[col.mended(col.PLACE)] & ~mended[col.mended(col.LATITUDE)]]
    if rows.empty:
        return rows
    pairs = zip(_first_names(reports[col.PLACE][rows]), _first_names(mended[col.PLACE][rows]), strict=True)
    return rows[[not _is_same_place(old, new) for old, new in pairs]]


def _is_same_place(old: str, new: str) -> bool:
    """Tell whether a new name only respells, lengthens or blanks the old one. Stop 12 is not Stop 13."""
    numbers = [re.findall(r"\d+", each) for each in (old, new)]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    return old in new or new in old or Indel.normalized_similarity(old, new) >= _RESPELT


def _first_names(places: "pd.Series[str]") -> "pd.Series[str]":
    return name_keys(places.str.replace(r",.*", "", regex=True))


def facts_of(edited: pd.DataFrame) -> pd.DataFrame:
    """Give the columns that no correction or review changes, which are all that the checks and the model read."""
    extras = col.extra.each(col.extra.names(edited))
    return edited[[*col.SOURCE.dtypes, *extras, *col.mended.each(MENDABLE), col.LEFT_OUT]]


def as_they_stand(edited: pd.DataFrame) -> pd.DataFrame:
    """Give edited reports as a plain reports table, without those that she left out."""
    return with_corrected_tags(edited[~edited[col.LEFT_OUT]])


def with_corrected_tags(edited: pd.DataFrame) -> pd.DataFrame:
    """Give edited reports with the source's columns alone, and her edits in the list of `tags` too."""
    changed = edited[col.STANDING_TAGS] != edited[col.TAGS]
    lists = {col.TAGS: edited[col.STANDING_TAGS], col.SPELLINGS: edited[col.SPELLINGS].mask(changed, "")}
    return edited[list(col.SOURCE.dtypes_for(edited))].assign(**lists)
