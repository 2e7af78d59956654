"""KoboToolbox's submissions, laid out as its own exports have them (kobotoolbox/formpack).

The API gives names where an export may give labels. A dataset that began with such a file would see every tag change.
"""

import io
import posixpath
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from safecity.reports.reading.formats.records import as_text

Json = dict[str, Any]
_PAPERWORK = ("_id", "_uuid", "_submission_time", "_validation_status", "_status", "_submitted_by", "__version__")
_PARTS_OF_POINT = ("latitude", "longitude", "altitude", "precision")
_SUBMISSIONS = "submissions"


class _Question(NamedTuple):
    """A question as one style of export words it."""

    path: str
    widget: str
    sheet: str
    groups: str
    """What stands before its own `word` in its header."""
    word: str
    choices: dict[str, str]
    """Each choice's word, by its name."""

    def cells(self, answer: str) -> dict[str, str]:
        header = self.groups + self.word
        chosen = answer.split()
        if self.widget == "select_multiple":
            ticks = {f"{header}/{word}": answer and str(int(name in chosen)) for name, word in self.choices.items()}
            return {header: " ".join(self.choices.get(name, name) for name in chosen), **ticks}
        if self.widget == "geopoint":
            parts = zip(_PARTS_OF_POINT, [*chosen, "", "", "", ""], strict=False)
            return {header: answer, **{f"{self.groups}_{self.word}_{part}": value for part, value in parts}}
        return {header: self.choices.get(answer, answer)}


def as_export(form: Json, submissions: list[Json], known_headers: Collection[str]) -> tuple[bytes, str]:
    """Give a file and its ending, in whichever language and style shares most headers with a dataset's earlier files.

    With no such files it has the labels of the form's first language, as KoboToolbox's own export does.
    """
    languages = [*range(len(form.get("translations") or [None])), None]
    styles = [list(_questions(form, language, with_groups)) for with_groups in (False, True) for language in languages]
    questions = max(styles, key=lambda one: sum(header in known_headers for each in one for header in each.cells("")))
    sheets = defaultdict[str, list[Json]](list)
    for submission in submissions:
        _add_rows(submission, _SUBMISSIONS, {}, questions, sheets)
    files = {name: pd.DataFrame(rows).to_csv(index=False).encode("utf-8-sig") for name, rows in sheets.items()}
    if "_parent_index" in known_headers or (len(files) > 1 and not known_headers):
        return as_zip({f"{name}.csv": each for name, each in files.items()}), ".zip"
    return files.get(_SUBMISSIONS, b""), ".csv"


def _name(entry: Json) -> str:
    return str(entry.get("$autoname") or entry.get("$autovalue") or entry.get("name") or "")


def _questions(form: Json, language: int | None, with_groups: bool) -> Iterator[_Question]:
    """Word a form's questions in the `language` at that position among its own, or for None by their names."""

    def word(entry: Json) -> str:
        labels = [] if language is None else (entry.get("label") or [])[language:]
        return str(next(iter(labels), None) or _name(entry))

    groups: list[Json] = []
    for entry in form.get("survey", ()):
        if entry["type"].startswith("begin_"):
            groups.append(entry)
        elif entry["type"].startswith("end_"):
            del groups[-1:]
        elif not entry["type"].startswith("note"):
            own = [each for each in form.get("choices", ()) if each["list_name"] == entry.get("select_from_list_name")]
            path = "/".join(map(_name, [*groups, entry]))
            sheet = next((_name(each) for each in reversed(groups) if each["type"] == "begin_repeat"), _SUBMISSIONS)
            above = "".join(f"{word(each)}/" for each in groups if with_groups)
            yield _Question(path, entry["type"], sheet, above, word(entry), {_name(each): word(each) for each in own})


def _add_rows(
    answers: Json, sheet: str, parent: Mapping[str, str], questions: list[_Question], sheets: dict[str, list[Json]]
) -> None:
    """Add a submission's row, or a repeat's, and those of the repeats within it."""
    row: dict[str, str] = {}
    # A question that has since moved to another group keeps its earlier path in earlier submissions.
    by_name = {posixpath.basename(path): answer for path, answer in answers.items()}
    asked = [each for each in questions if each.sheet == sheet]
    for each in asked:
        answer = answers.get(each.path, by_name.get(posixpath.basename(each.path)))
        for header, cell in each.cells(as_text(answer)).items():
            row[header] = row.get(header) or cell
    names = {posixpath.basename(each.path) for each in asked}
    for path, answer in answers.items():
        is_dropped_question = isinstance(answer, str) and not path.startswith(("_", "meta/", "formhub/"))
        if is_dropped_question and posixpath.basename(path) not in names:
            row.setdefault(path, as_text(answer))
    row |= parent or {name: _paperwork(answers.get(name)) for name in _PAPERWORK}
    row["_index"] = str(len(sheets[sheet]) + 1)
    sheets[sheet].append(row)
    link = {"_parent_table_name": f"{sheet}.csv", "_parent_index": row["_index"]}
    for repeat in {each.sheet for each in questions} & by_name.keys():
        for each in by_name[repeat] if isinstance(by_name[repeat], list) else ():
            _add_rows(each, repeat, link, questions, sheets)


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
