"""Every message that a brief can print, and the empty file from which a translator starts."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from safecity.analysis.language.situations import offered
from safecity.geography import directions
from safecity.paths import asset
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.display_names import value_in_words
from safecity.sharing import public
from safecity.sharing.asks import ASKS
from safecity.sharing.public.language import locale_of
from safecity.sharing.terms import TERMS

_HEADER = """\
# The words of a SafeCity Explorer brief. Write each translation between the quotes after msgstr.
# Keep the words in {curly brackets} as they are. Whatever you leave empty is printed in English."""


def messages() -> list[str | tuple[str, ...]]:
    """List the messages, each once. One with a plural is a pair."""
    sources = [
        ("python", file) for file in (*sorted(Path(public.__file__).parent.glob("*.py")), Path(directions.__file__))
    ]
    sources += [("jinja2.ext:babel_extract", file) for file in sorted(asset("templates").glob("brief*.html"))]
    found = (message for method, file in sources for _, message, _, _ in extract_from_file(method, file))
    return list(dict.fromkeys([*found, *_from_tables()]))


def _from_tables() -> Iterator[str]:
    """The English that the brief shares with the app's pages."""
    yield from (form.label.removesuffix(" (a condition)") for form in FORMS.values())
    for aspect, circumstance in CIRCUMSTANCES.items():
        classes = [each for each in circumstance.classes if each not in (UNSPECIFIED, "other")]
        yield from (value_in_words(aspect, each) for each in classes)
    yield from (words for ask in ASKS.values() for words in (ask.to, ask.action))
    yield from (each.label for each in offered().values() if not (each.is_plain or each.form))
    yield from TERMS.values()


def empty_catalogue(code: str) -> bytes:
    """Write a .po file with every message and no translation. Raises `SafeCityError` for a code of no language."""
    catalogue = Catalog(locale_of(code), project="SafeCity Explorer", header_comment=_HEADER, fuzzy=False)
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "none"
    for message in messages():
        catalogue.add(message)
    content = BytesIO()
    write_po(content, catalogue, width=120)
    return content.getvalue()
