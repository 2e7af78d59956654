"""A pseudo-language: every message in Greek letters, so that any Latin letter on a page is English that was missed."""

import re
import string
from functools import cache
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import write_po

from safecity.translations.catalogues import english_variants
from safecity.translations.extraction import all_messages

CODE = "el"
"""Babel then writes months and lists in Greek letters too."""
_GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστυϝωχϒζ" + "ΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΥϜΩΧΫΖ")


def disguised(english):
    """Write English in Greek letters, but for its placeholders."""
    return "".join(part if part.startswith("{") else part.translate(_GREEK) for part in re.split(r"(\{\w+\})", english))


@cache
def catalogue():
    """The pseudo-language as a .po file."""
    made, content = Catalog(CODE, fuzzy=False), BytesIO()
    for entry in filter(lambda each: each.id, all_messages()):
        forms = tuple(map(disguised, english_variants(entry)))
        made.add(entry.id, forms if entry.pluralizable else forms[0], context=entry.context)
    write_po(content, made)
    return content.getvalue()


def install(home):
    """Add it to a data folder, as a user adds a language of her own."""
    (home / "languages").mkdir(parents=True, exist_ok=True)
    (home / "languages" / f"{CODE}.po").write_bytes(catalogue())
