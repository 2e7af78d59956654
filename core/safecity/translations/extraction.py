"""Every message in the source, as Babel finds it."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from safecity.paths import app_root, asset

_MAKERS: dict[str, Any] = {"msg": (1,), "msg_as": ((1, "c"), 2), "plural": (1, 2)}
_NOTE = "Translators:"
_SITUATIONS = "situations/list.toml"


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


def _sources() -> Iterator[tuple[str, str, Path]]:
    library = Path(__file__).resolve().parents[1]
    for folder in (app_root() / "pages", app_root() / "dashboard", library):
        for file in sorted(folder.rglob("*.py")):
            name = file.relative_to(folder.parent).as_posix()
            if "/_app/" not in name and "safecity.messages" in file.read_text("utf-8"):
                yield "python", name, file
    for file in sorted(asset("templates").glob("*.html")):
        yield "jinja2.ext:babel_extract", f"templates/{file.name}", file
