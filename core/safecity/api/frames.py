"""A researcher's own data frame as a reports table. Her labels stand as she wrote them, and no row is dropped."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics.prediction_files import NAMING_COLUMNS
from safecity.analysis.diagnostics.slices import MOST_VALUES, in_ranges
from safecity.errors import SafeCityError
from safecity.models.evaluation.label_tags import numbered_labels
from safecity.models.foreign import label_names
from safecity.phrases import quoted
from safecity.reports import columns as col
from safecity.reports.reading import read_reports
from safecity.reports.reading.lexicon.headers import is_personal
from safecity.reports.reading.values.cells import each
from safecity.reports.reading.values.contacts import has_contact
from safecity.reports.table import new_table

Reports = pd.DataFrame | str | Path
Tags = str | Sequence[str] | None
_TAG_COLUMNS = ("tags", "label", "labels")
_CARRIED = (col.LATITUDE, col.LONGITUDE, col.PLACE, col.CITY, col.COUNTRY)
_PREDICTED = (col.probability.prefix, col.prediction.prefix)
_SPLITS = {"train": "train", "dev": "dev", "test": "test", "validation": "dev", "valid": "dev", "val": "dev", "": ""}


def as_reports(given: Reports, text: str = "text", tags: Tags = None, labels: Sequence[str] = ()) -> pd.DataFrame:
    """Give a file's or a frame's reports table, on the frame's own index. Raises `SafeCityError` for a wrong column.

    `tags` names one column that holds each row's label or labels, or lists columns of 0 and 1. Whole numbers in the
    one column count through a model's `labels`, as they do in a Hugging Face dataset.
    """
    if not isinstance(given, pd.DataFrame):
        if text != col.TEXT or tags is not None:
            raise SafeCityError(
                "`text` and `tags` name a frame's columns; for a file, use read_reports and its options."
            )
        return read_reports(given)
    if tags is None and text == col.TEXT and col.SOURCE.dtypes.keys() <= set(given.columns):
        own = _own_columns(given.reset_index(drop=True), col.VIEW.dtypes_for(given.columns))
        source = given[list(col.SOURCE.dtypes_for(given.columns))].reset_index(drop=True)
        return new_table(source.assign(**own)).set_axis(given.index)
    frame = given.reset_index(drop=True)
    if missing := [name for name in (text, *([tags] if isinstance(tags, str) else tags or ())) if name not in frame]:
        raise SafeCityError(f"The frame has no column {quoted(missing)}; it has {quoted(map(str, frame.columns))}.")
    if frame.empty:
        raise SafeCityError("The frame has no rows.")
    answers = _answers(frame, tags, labels)
    names = pd.Index(label_names(answers.columns))
    ids = frame[col.ID] if col.ID in frame else pd.Series(list(given.index if given.index.is_unique else frame.index))
    columns = {col.ID: ids.map(str), col.TEXT: frame[text], col.SPLIT: _splits(frame)}
    columns |= {name: frame[name] for name in _CARRIED if name in frame}
    columns |= _own_columns(frame, [text, *_tag_columns(frame, tags), *columns, col.DATE])
    if col.DATE in frame:
        columns[col.DATE] = _days(frame[col.DATE])
    columns |= dict(zip(col.tag.each(names), (answers[label] for label in answers.columns), strict=True))
    columns[col.TAGS] = pd.Series(["|".join(sorted(names[row])) for row in answers.to_numpy(bool, na_value=False)])
    return new_table(columns).set_axis(given.index)


def _tag_columns(frame: pd.DataFrame, tags: Tags) -> Sequence[str]:
    return [tags] if isinstance(tags, str) else tags or [*col.tag.each(col.tag.names(frame)), *_TAG_COLUMNS]


def _own_columns(frame: pd.DataFrame, used: Container[str]) -> "dict[str, pd.Series[str]]":
    """The other columns, to slice by. Many numbers become quarters; free text, contacts and predictions are dropped."""
    kept = {}
    for header, values in frame.items():
        name = str(header)
        if header in used or name in NAMING_COLUMNS or name.startswith(_PREDICTED) or is_personal(name):
            continue
        cells = values.map(str).astype("str").mask(values.isna(), "")
        if pd.api.types.is_float_dtype(values):
            cells = cells.str.removesuffix(".0")
        elif each(cells, has_contact, bool).any():
            continue
        cells = in_ranges(cells) if cells.nunique() > MOST_VALUES else cells
        if 1 < cells.nunique() <= len(cells) / 2:
            kept[col.extra(name.removeprefix(col.extra.prefix))] = cells
    return kept


def _answers(frame: pd.DataFrame, tags: Tags, labels: Sequence[str]) -> pd.DataFrame:
    """Yes, no or missing, with a column for each label."""
    if tags is None and (named := col.tag.names(frame)):
        return _yes_or_no(frame[col.tag.each(named)].set_axis(named, axis="columns"))
    tags = tags or next((name for name in _TAG_COLUMNS if name in frame), ())
    if not isinstance(tags, str):
        return _yes_or_no(frame[list(tags)])
    rows = [_listed(cell, labels) for cell in frame[tags].tolist()]
    used = dict.fromkeys(label for row in rows for label in row or ())
    flags = {label: pd.array([None if row is None else label in row for row in rows], "boolean") for label in used}
    return pd.DataFrame(flags, frame.index).rename(columns=numbered_labels(used, labels))


def _yes_or_no(columns: pd.DataFrame) -> pd.DataFrame:
    if wrong := [str(name) for name, cells in columns.items() if not cells.dropna().isin([0, 1, True, False]).all()]:
        raise SafeCityError(f"A column for one label holds 0 and 1, and {quoted(wrong)} holds something else.")
    return columns.astype(float).astype("boolean")


def _listed(cell: Any, labels: Sequence[str]) -> list[str] | None:
    """A row's labels; None where it is not tagged."""
    if isinstance(cell, str):
        return [label_names([part])[0] for part in cell.split("|") if part.strip()] or None
    if pd.api.types.is_list_like(cell):
        return [label for part in cell for label in _listed(part, labels) or ()]
    if pd.isna(cell):
        return None
    if len(labels) == 1 and cell in (0, 1):
        return list(labels) if cell else []
    if isinstance(cell, bool) and "true" not in labels:
        return [str(int(cell))]
    return label_names([f"{cell:g}" if isinstance(cell, float) else cell])


def _days(given: pd.Series) -> pd.Series:
    try:
        return pd.to_datetime(given, format="ISO8601").dt.tz_localize(None).dt.normalize()
    except (TypeError, ValueError):
        raise SafeCityError("The date column must hold dates like 2024-03-31; convert it, or drop it.") from None


def _splits(frame: pd.DataFrame) -> "pd.Series[str]":
    given = frame.get(col.SPLIT, pd.Series("", frame.index)).astype("str").fillna("").str.lower()
    if unknown := sorted(set(given) - _SPLITS.keys()):
        raise SafeCityError(f"A split is train, dev or test, and the frame has {quoted(unknown[:3])}.")
    return given.map(_SPLITS)
