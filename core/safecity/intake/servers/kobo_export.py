"""KoboToolbox's submissions, laid out as its own exports have them (kobotoolbox/formpack).

The API gives names where an export may give labels. A dataset that began with such a file would see every tag change.
"""

import io
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from safecity.reports.reading.formats.records import as_text

Json = dict[str, Any]
_PAPERWORK = ("_id", "_uuid", "_submission_time", "_validation_status", "_status", "_submitted_by", "__version__")
_PARTS_OF_POINT = ("latitude", "longitude", "altitude", "precision")
_NO_ANSWER = ("begin_", "end_", "note")
_SUBMISSIONS = "submissions"


@dataclass(frozen=True)
class _Style:
    """The settings of an export."""

    translation: int | None
    """The position of its language among the form's; None for names."""
    with_groups: bool

    def word(self, entry: Json) -> str:
        labels = entry.get("label") or []
        label = labels[self.translation] if self.translation is not None and self.translation < len(labels) else None
        return str(label or _name(entry))


@dataclass(frozen=True)
class _Question:
    entry: Json
    groups: tuple[Json, ...]
    choices: list[Json]

    @property
    def path(self) -> str:
        return "/".join(map(_name, (*self.groups, self.entry)))

    @property
    def repeat(self) -> str:
        return next((_name(each) for each in reversed(self.groups) if each["type"] == "begin_repeat"), _SUBMISSIONS)

    def cells(self, answer: str, style: _Style) -> dict[str, str]:
        header = "/".join(map(style.word, (*self.groups, self.entry) if style.with_groups else (self.entry,)))
        words = {_name(each): style.word(each) for each in self.choices}
        if self.entry["type"] == "select_multiple":
            chosen = answer.split()
            ticks = {f"{header}/{word}": answer and str(int(name in chosen)) for name, word in words.items()}
            return {header: " ".join(words.get(name, name) for name in chosen), **ticks}
        if self.entry["type"] == "geopoint":
            group, own = header.removesuffix(style.word(self.entry)), style.word(self.entry)
            parts = zip(_PARTS_OF_POINT, [*answer.split(), "", "", "", ""], strict=False)
            return {header: answer, **{f"{group}_{own}_{part}": value for part, value in parts}}
        return {header: words.get(answer, answer)}


def as_export(form: Json, submissions: list[Json], known_headers: Collection[str]) -> tuple[bytes, str]:
    """Give a file and its ending, in whichever language and style shares most headers with a dataset's earlier files.

    With no such files it has the labels of the form's first language, as KoboToolbox's own export does.
    """
    questions = list(_questions(form))
    languages = [*range(len(form.get("translations") or [None])), None]
    styles = [_Style(language, with_groups) for with_groups in (False, True) for language in languages]
    style = max(
        styles, key=lambda one: sum(header in known_headers for each in questions for header in each.cells("", one))
    )
    sheets = defaultdict[str, list[dict[str, str]]](list)
    for submission in submissions:
        _add_rows(submission, _SUBMISSIONS, {}, questions, style, sheets)
    files = {name: pd.DataFrame(rows).to_csv(index=False).encode("utf-8-sig") for name, rows in sheets.items()}
    if "_parent_index" in known_headers or (len(files) > 1 and not known_headers):
        return as_zip({f"{name}.csv": each for name, each in files.items()}), ".zip"
    return files.get(_SUBMISSIONS, b""), ".csv"


def _name(entry: Json) -> str:
    return str(entry.get("$autoname") or entry.get("$autovalue") or entry.get("name") or "")


def _questions(form: Json) -> Iterator[_Question]:
    groups: list[Json] = []
    for entry in form.get("survey", ()):
        if entry["type"].startswith("begin_"):
            groups.append(entry)
        elif entry["type"].startswith("end_"):
            del groups[-1:]
        if not entry["type"].startswith(_NO_ANSWER):
            own = [each for each in form.get("choices", ()) if each["list_name"] == entry.get("select_from_list_name")]
            yield _Question(entry, tuple(groups), own)


def _add_rows(
    answers: Json,
    sheet: str,
    parent: Mapping[str, str],
    questions: list[_Question],
    style: _Style,
    sheets: dict[str, list[dict[str, str]]],
) -> None:
    """Add a submission's row, or a repeat's, and those of the repeats within it."""
    row: dict[str, str] = {}
    # A question that has since moved to another group keeps its earlier path in earlier submissions.
    by_name = {path.rpartition("/")[2]: answer for path, answer in answers.items()}
    asked = [each for each in questions if each.repeat == sheet]
    for each in asked:
        answer = answers.get(each.path, by_name.get(_name(each.entry)))
        for header, cell in each.cells(as_text(answer), style).items():
            row[header] = row.get(header) or cell
    names = {_name(each.entry) for each in asked}
    for path, answer in answers.items():
        is_dropped_question = isinstance(answer, str) and not path.startswith(("_", "meta/", "formhub/"))
        if is_dropped_question and path.rpartition("/")[2] not in names:
            row.setdefault(path, as_text(answer))
    row |= parent or {name: _paperwork(answers.get(name)) for name in _PAPERWORK}
    row["_index"] = str(len(sheets[sheet]) + 1)
    sheets[sheet].append(row)
    link = {"_parent_table_name": f"{sheet}.csv", "_parent_index": row["_index"]}
    for repeat in {each.repeat for each in questions} & by_name.keys():
        for each in by_name[repeat] if isinstance(by_name[repeat], list) else ():
            _add_rows(each, repeat, link, questions, style, sheets)


def _paperwork(value: Any) -> str:
    """Write one of Kobo's own fields. A moderator's decision goes by its id, as its label is translated."""
    if isinstance(value, dict):
        return str(value.get("uid", "")).removeprefix("validation_status_").replace("_", " ")
    return as_text(value)


def as_zip(files: Mapping[str, bytes]) -> bytes:
    """Put files into a ZIP."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
