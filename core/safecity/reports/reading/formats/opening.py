"""From a path or an upload's bytes to sheets of records. Nothing here writes to the disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

import chardet

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports.reading.formats.chats import IsAChat, is_chat
from safecity.reports.reading.formats.delimited import text_sheet
from safecity.reports.reading.formats.json_records import json_sheet
from safecity.reports.reading.formats.kml import kml_sheet
from safecity.reports.reading.formats.records import Sheet
from safecity.reports.reading.limits import WORKBOOK_EXPANSION, check_size, read_within_limit
from safecity.reports.reading.values.cells import tidy

Opener = Callable[[], IO[bytes]]

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_KML = re.compile(rb"\A\W*<.*(?<=<)(\w+:)?kml[\s>]", re.DOTALL)
_KML_SAMPLE = 2000
_ENCODING_SAMPLE = 4 * 2**20
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1256", "cp932", "cp949", "gb18030"),
)
"""What spreadsheets write. Among rarer encodings, a lone curly apostrophe would pass for another letter."""
_CUT_OFF = ("unexpected end of data", "truncated data", "incomplete multibyte sequence")
"""How Python's decoders say that the bytes ran out."""
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".geojson", ".kml")
_ATTACHMENT = re.compile(r"(^|/)(media|attachments)/|(^|/| - )audit\.csv$")
_CHAT = re.compile(r"(?i)(_chat|whatsapp[^/]*)\.txt$")
_PROJECT = ".safecity"


def open_sheets(source: Path | bytes, name: str, encoding: str | None) -> list[Sheet]:
    """Return a file's sheets; a workbook or a ZIP can have several. The encoding is detected unless it is given."""
    if name.lower().endswith(_PROJECT):
        raise SafeCityError(
            msg("{file} is a project file; open it in the app, under Your data: Kept datasets.", file=name)
        )
    if isinstance(source, bytes):
        check_size(name, len(source))
        return _sheets(partial(io.BytesIO, source), name, encoding)
    if source.is_dir() or not source.exists():
        raise SafeCityError(f"There is no file {source}.")
    if not source.is_file():
        # A pipe can be read only once.
        return open_sheets(read_within_limit(source), name, encoding)
    # A ZIP's photos and recordings are never read, so they do not count.
    if not zipfile.is_zipfile(source):
        check_size(name, source.stat().st_size)
    return _sheets(lambda: source.open("rb"), name, encoding)


def _sheets(opener: Opener, name: str, encoding: str | None) -> list[Sheet]:
    with opener() as file:
        head = file.read(_ENCODING_SAMPLE)
    if head.startswith(_ZIP):
        return _unzipped(opener, name, encoding)
    if head.startswith(_OLD_EXCEL):
        return _workbook(opener, name)
    if _KML.search(head[:_KML_SAMPLE]):
        with opener() as file:
            return [kml_sheet(file, name)]
    encoding = encoding or chardet.detect(head, max_bytes=_ENCODING_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise _unsupported(name)
    encoding = encoding.replace("ascii", "utf-8")  # only the start was sampled
    lines = partial(_lines, opener, name, encoding)
    first = next(filter(str.strip, lines()), "").lstrip()
    suffix = PurePath(name).suffix.lower()
    if not first:
        raise SafeCityError(msg("{file} is empty.", file=name))
    if first.lower().startswith(("%pdf", "<?xml", "<!doctype", "<html", "<table", "{\\rtf")):
        raise _unsupported(name)
    if is_chat(lines()):
        raise IsAChat(name, "".join(lines()))
    if suffix in (".json", ".jsonl", ".ndjson", ".geojson") or first.startswith(('{"', '[{"')):
        return [json_sheet(lines, name, encoding)]
    return [text_sheet(lines, encoding, prose=suffix not in (".csv", ".tsv", ".tab"))]


def _lines(opener: Opener, name: str, encoding: str) -> Iterator[str]:
    try:
        with opener() as file, io.TextIOWrapper(file, encoding, newline="") as text:
            for line in text:
                yield line.removeprefix("\ufeff") or "\n"
    except UnicodeError as error:
        if getattr(error, "reason", "") in _CUT_OFF:
            raise SafeCityError(
                msg("{file} is cut off in the middle of a letter; download or copy it again.", file=name)
            ) from None
        raise SafeCityError(
            msg("{file} is not all {encoding} text; save it as CSV UTF-8.", file=name, encoding=encoding),
            hint="Or name its encoding with --encoding.",
        ) from None
    except LookupError:
        raise SafeCityError(f"There is no encoding '{encoding}'; try utf-8 or cp1252.") from None


def _unzipped(opener: Opener, name: str, encoding: str | None) -> list[Sheet]:
    from safecity.reports.reading.formats.workbooks import damaged_workbook

    try:
        with opener() as file, zipfile.ZipFile(file) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not PurePath(member.filename).name.startswith(".")
            ]
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                check_size(name, sum(member.file_size for member in members) / WORKBOOK_EXPANSION)
                return _workbook(opener, name)
            tables = _tables_among(members, name)
            check_size(name, sum(member.file_size for member in tables))
            contents = {tidy(member.filename): archive.read(member) for member in tables}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise damaged_workbook(name) from None
    return [
        replace(sheet, name=f"{path}: {sheet.name}" if sheet.name else path) if tables[1:] else sheet
        for path, content in contents.items()
        if content.strip()
        for sheet in open_sheets(content, PurePath(path).name, encoding)
    ]


def _tables_among(members: list[zipfile.ZipInfo], name: str) -> list[zipfile.ZipInfo]:
    """List a ZIP's tables, without attachments and ODK's audit log. A text file counts only if there is no table."""
    wanted = [each for each in members if not _ATTACHMENT.search(each.filename)]
    # A table beside a chat is only something that was sent in it.
    wanted = [each for each in wanted if _CHAT.search(each.filename)] or wanted
    for endings in (_TABLES, (".txt",)):
        if tables := [each for each in wanted if each.filename.lower().endswith(endings)]:
            return tables
    if len(members) == 1 and not PurePath(members[0].filename).suffix:
        return members
    raise SafeCityError(msg("{file} holds no table; unzip it and choose the file with the reports.", file=name))


def _workbook(opener: Opener, name: str) -> list[Sheet]:
    from safecity.reports.reading.formats.workbooks import workbook_sheets

    with opener() as file:
        check_size(name, file.seek(0, io.SEEK_END))
        file.seek(0)
        return workbook_sheets(file.read(), name)


def _unsupported(name: str) -> SafeCityError:
    return SafeCityError(
        msg("{file} is not CSV, TSV, Excel, JSON Lines, GeoJSON, KML or plain text; save it as one.", file=name)
    )
