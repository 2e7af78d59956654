"""JSON Lines, a JSON list, and GeoJSON points."""

import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports.reading.account import Cause
from safecity.reports.reading.formats.records import Record, Sheet, as_text
from safecity.reports.reading.limits import check_shape

Objects = Callable[[], Iterator[tuple[int, Any]]]
_BROKEN = object()
_PROBED_LINES = 20


def json_sheet(lines: Callable[[], Iterator[str]], name: str, encoding: str) -> Sheet:
    """Return the objects of a JSON file as rows, with a column for every key that any of them has."""
    objects = _objects(lines, name)
    keys: dict[str, None] = {}
    for count, (_, value) in enumerate(objects(), 1):
        keys |= dict.fromkeys(_fields(value))
        check_shape(name, count, len(keys))

    def records() -> Iterator[Record]:
        for line, value in objects():
            if isinstance(value, dict | str):
                fields = _fields(value)
                yield Record(line, [as_text(fields.get(key)) for key in keys])
            else:
                yield Record(line, [], Cause.NOT_AN_OBJECT)

    return Sheet(records, tuple(keys), encoding=encoding)


def _objects(lines: Callable[[], Iterator[str]], name: str) -> Objects:
    """Give the file's values, numbered by line, or by position when the file is one document."""
    head = list(islice(filter(str.strip, lines()), _PROBED_LINES))
    whole_lines = sum(line.startswith("{") and isinstance(_parse(line), dict) for line in head)
    if len(head) > 1 and head[0].strip() not in "[{" and not head[0].rstrip().endswith("[") and whole_lines:
        return lambda: ((number, _parse(line)) for number, line in enumerate(lines(), 1) if line.strip())
    try:
        document = json.loads("".join(lines()), strict=False)
    except (ValueError, RecursionError) as error:
        line = str(getattr(error, "lineno", 1))
        raise SafeCityError(
            msg("{file} is not valid JSON at line {line}; export it again.", file=name, line=line)
        ) from None
    if isinstance(document, dict):
        wrapped = (document.get(key) for key in ("features", "results", "data", "reports", "records", "items", "rows"))
        document = next((rows for rows in wrapped if isinstance(rows, list)), document)
    return lambda: enumerate(document if isinstance(document, list) else [document], 1)


def _parse(line: str) -> Any:
    try:
        return json.loads(line.strip().removesuffix(","), strict=False)
    except (ValueError, RecursionError):
        return _BROKEN


def _fields(value: Any, prefix: str = "") -> dict[str, Any]:
    """Flatten an object: nested objects become dotted names, and a geometry becomes well-known text."""
    if not isinstance(value, dict):
        return {"text": value} if isinstance(value, str) and not prefix else {}
    if value.get("type") == "Feature":
        own = {key: value[key] for key in ("id", "geometry") if key in value}
        return _fields(own) | _fields(value.get("properties"))
    fields = {}
    for key, inner in value.items():
        if not isinstance(inner, dict):
            fields[prefix + key] = inner
        elif "type" in inner and "coordinates" in inner:
            fields[prefix + key] = f"{inner['type']} ({as_text(inner['coordinates']).replace('|', ' ')})"
        else:
            fields |= _fields(inner, f"{prefix}{key}.")
    return fields
