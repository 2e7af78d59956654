"""Join the paper's stories, their annotations and the located reports into one reports table."""

import html
import json
import zipfile
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from safecity.corpus.files import LOCATED, SPLITS, require_corpus
from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, PAPER_FORMS
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.dataset import Dataset
from safecity.reports.reading.values.tags import forms_in_tag
from safecity.reports.table import new_table, text_keys

_ANNOTATED_FIELDS = {
    col.HARASSER_ROLE: "harasser_type",
    col.HARASSER_NUMBER: "num",
    col.HARASSER_AGE: "age",
    col.PLACE_TYPE: "location_type",
    col.TIME_OF_DAY: "time_of_day",
}
_SPAN_KINDS = {"harasser": "harasser", "trigger words": "act", "location": "place", "time": "time"}


def read_corpus() -> pd.DataFrame:
    """Give the research corpus's reports table. Raises `SafeCityError` until it has been fetched."""
    return load_corpus().reports


def load_corpus(folder: Path | None = None) -> Dataset:
    """Read the corpus, with one row for each of the paper's stories in the order of its splits."""
    folder = folder or require_corpus()
    try:
        stories = pd.concat([_annotated_stories(folder, split) for split in SPLITS], ignore_index=True)
        located = _located_reports(folder / LOCATED)
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise SafeCityError(msg("The corpus in {folder} is damaged; fetch or copy it again.", folder=folder)) from error
    keys = match_keys(stories[col.TEXT])
    table = stories.join(_own_reports(located, keys).reindex(keys).set_axis(stories.index))
    source_tags = [tags if isinstance(tags, frozenset) else None for tags in table.pop("source_tags")]
    for category in FORMS:
        if category not in PAPER_FORMS:
            table[col.tag(category)] = pd.array(
                [None if tags is None else category in tags for tags in source_tags], "boolean"
            )
    said_yes = table[col.tag.each(FORMS)].fillna(False).to_numpy(bool)
    table[col.TAGS] = [
        "|".join(
            sorted({category for category, yes in zip(FORMS, row, strict=True) if yes} | set(tags or ()) - set(FORMS))
        )
        for row, tags in zip(said_yes, source_tags, strict=True)
    ]
    return as_corpus(table)


def as_corpus(reports: pd.DataFrame) -> Dataset:
    """Make the dataset from its joined columns."""
    return Dataset(msg("Safecity research corpus"), "corpus", new_table(reports))


def match_keys(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Reduce texts to what the files agree on: they differ in HTML escapes, case and punctuation."""
    return text_keys(texts.map(html.unescape))


def read_split(folder: Path, split: str) -> pd.DataFrame:
    """Read one split's stories and their three tags."""
    with zipfile.ZipFile(folder / "stories" / f"{split}.csv.zip") as archive, archive.open(f"{split}.csv") as file:
        stories = pd.read_csv(file, dtype={"Description": "str"}, keep_default_na=False)
    return stories.set_axis([col.TEXT, *col.tag.each(PAPER_FORMS)], axis="columns")


def _annotated_stories(folder: Path, split: str) -> pd.DataFrame:
    stories = read_split(folder, split)
    annotations = json.loads((folder / "annotations" / f"{split}.json").read_text("utf-8"))
    numbers = range(1, len(stories) + 1)
    columns = [
        _annotation_columns(annotations.get(str(number)), text)
        for number, text in zip(numbers, stories[col.TEXT], strict=True)
    ]
    return stories.join(pd.DataFrame(columns)).assign(id=[f"{split}-{number}" for number in numbers], split=split)


def _annotation_columns(annotation: dict[str, Any] | None, text: str) -> dict[str, str]:
    if not annotation:
        return {}
    columns = {}
    for name, field in _ANNOTATED_FIELDS.items():
        classes = CIRCUMSTANCES[name].classes
        codes = [int(code) for code in str(annotation.get(field, "")).split(";") if code.strip().isdigit()]
        columns[col.ANNOTATED[name]] = "|".join(classes[code] for code in dict.fromkeys(codes) if code < len(classes))
    spans: list[tuple[Any, ...]] = [
        (_SPAN_KINDS[kind.lower()], *record["offset"])
        for kind, records in annotation.get("records", {}).items()
        if kind.lower() in _SPAN_KINDS
        for record in records
    ]
    return columns | {col.SPANS: json.dumps([span for span in spans if 0 <= span[1] < span[2] <= len(text)])}


def _located_reports(path: Path) -> pd.DataFrame:
    rows = pd.read_csv(path, dtype="str", keep_default_na=False)
    moment = pd.to_datetime(rows["incident_date"], format="%d-%m-%Y %H:%M", errors="coerce")
    latitude, longitude = (pd.to_numeric(rows[name], errors="coerce") for name in ("latitude", "longitude"))
    placed = latitude.notna() & longitude.notna() & ((latitude != 0) | (longitude != 0))
    return pd.DataFrame(
        {
            "key": match_keys(rows["incident_description"]),
            col.LINE: rows.index + 2,
            col.DATE: moment.dt.normalize(),
            col.TIME: moment.dt.hour * 60 + moment.dt.minute,
            col.LATITUDE: latitude.where(placed),
            col.LONGITUDE: longitude.where(placed),
            col.PLACE: rows["location_name"].map(html.unescape).str.strip(),
            col.CITY: rows["city"].str.strip(),
            col.COUNTRY: rows["country"].str.strip(),
            "source_tags": rows["category_title"].astype(object).map(cache(_source_tags)),
        }
    )


def _source_tags(cell: str) -> frozenset[str]:
    tags = filter(None, map(str.strip, cell.split("|")))
    return frozenset(name for tag in tags for name in forms_in_tag(tag) or [tag])


def _own_reports(located: pd.DataFrame, story_keys: "pd.Series[str]") -> pd.DataFrame:
    """Give the located report of each text that stands once, or whose rows are all copies.

    A text like "harassment" stands at many places, and gets none of them.
    """
    versions = located.drop_duplicates(["key", col.DATE, col.TIME, col.LATITUDE, col.LONGITUDE, "source_tags"])
    single = versions.drop_duplicates("key", keep=False).set_index("key").drop("", errors="ignore")
    rows, stories = located["key"].value_counts(), story_keys.value_counts()
    return single[stories.reindex(single.index, fill_value=0) <= rows.reindex(single.index)]
