"""Every message in the source, as Babel finds it."""

import ast
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.catalog import Message as PoEntry
from babel.messages.extract import extract_from_file

from safecity.messages import Key
from safecity.paths import app_root, asset
from safecity.translations.catalogues import key_of

_MAKERS: dict[str, Any] = {"msg": (1,), "msg_as": ((1, "c"), 2), "plural": (1, 2)}
_NOTE = "Translators:"
_SITUATIONS = "situations/list.toml"
_LIBRARY = Path(__file__).resolve().parents[1]
_BRIEF_FILES = (
    *("safecity/sharing/public/", "safecity/analysis/patterns/asks.py", "templates/brief"),
    *("safecity/geography/directions.py", "safecity/geography/streets/landmarks.py", _SITUATIONS),
)
"""How the names begin of the files whose every message a brief may print."""
_BRIEF_TABLES = {
    "safecity/corpus/sample_streets.py": ("CREDIT",),
    "safecity/geography/gazetteer.py": ("CREDIT", "_SOURCE"),
    "safecity/geography/streets/schema.py": ("CREDIT",),
    "safecity/phrases.py": ("in_quotes", "report_count"),
    "safecity/reports/categories.py": ("Category", "FORMS"),
    "safecity/reports/display_names.py": ("_ANSWER_PHRASES",),
}
"""The tables and functions in other files that it takes words from."""


@cache
def all_messages() -> Catalog:
    """List the messages, each once, with the files that hold it and any comment that begins "Translators:"."""
    found = Catalog(project="SafeCity Explorer", fuzzy=False)
    for method, name, file in _sources():
        for line, english, notes, context in extract_from_file(method, file, _MAKERS, [_NOTE], strip_comment_tags=True):
            found.add(english, locations=[(name, line)], auto_comments=notes, context=context)
    for group, situations in tomllib.loads(asset(_SITUATIONS).read_text("utf-8")).items():
        for each in situations.values():
            found.add(each["label"], locations=[(_SITUATIONS, 0)], auto_comments=[f"What a story tells of: {group}"])
    return found


@cache
def brief_keys() -> frozenset[Key]:
    """Give the keys of the messages that a brief can print."""
    lines = {(file, line) for file, names in _BRIEF_TABLES.items() for line in _lines_of(file, names)}
    return frozenset(
        key_of(entry)
        for entry in all_messages()
        if any(file.startswith(_BRIEF_FILES) or (file, line) in lines for file, line in entry.locations)
    )


def brief_first() -> list[PoEntry]:
    """List the messages, the brief's first."""
    return sorted((each for each in all_messages() if each.id), key=lambda each: key_of(each) not in brief_keys())


def _lines_of(file: str, names: tuple[str, ...]) -> Iterator[int]:
    """Yield the numbers of the lines that define some of a module's names."""
    for node in ast.parse((_LIBRARY.parent / file).read_text("utf-8")).body:
        name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", "")
        if name in names:
            yield from range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _sources() -> Iterator[tuple[str, str, Path]]:
    for folder in (app_root() / "pages", app_root() / "dashboard", _LIBRARY):
        for file in sorted(folder.rglob("*.py")):
            name = file.relative_to(folder.parent).as_posix()
            if "/_app/" not in name and "safecity.messages" in file.read_text("utf-8"):
                yield "python", name, file
    for file in sorted(asset("templates").glob("*.html")):
        yield "jinja2.ext:babel_extract", f"templates/{file.name}", file
