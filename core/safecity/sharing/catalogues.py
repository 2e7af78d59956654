"""Every message that a brief can print, and the empty file from which a translator starts."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from safecity.analysis.patterns.contrast_wording import ASPECT_NAMES
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.geography import directions
from safecity.paths import asset
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.clock import BANDS, DAYPARTS
from safecity.reports.display_names import TIME_NAMES, value_in_words
from safecity.sharing.language import locale_of
from safecity.sharing.tables import ASPECTS
from safecity.sharing.terms import TERMS

_HEADER = """\
# The words of a SafeCity Explorer brief. Write each translation between the quotes after msgstr.
# Keep the words in {curly brackets} as they are. Whatever you leave empty is printed in English."""


def messages() -> list[str | tuple[str, ...]]:
    """List the messages, each once. One with a plural is a pair."""
    sources = [("python", file) for file in (*sorted(Path(__file__).parent.glob("*.py")), Path(directions.__file__))]
    sources += [("jinja2.ext:babel_extract", file) for file in sorted(asset("templates").glob("brief*.html"))]
    found = (message for method, file in sources for _, message, _, _ in extract_from_file(method, file))
    return list(dict.fromkeys([*found, *_from_tables()]))


def _from_tables() -> Iterator[str]:
    """The English that the brief shares with the app's pages."""
    yield from (form.label for form in FORMS.values())
    yield from (TIME_NAMES[time] for time in (*BANDS, *DAYPARTS))
    yield from (value_in_words("", daypart) for daypart in DAYPARTS)
    for aspect, circumstance in CIRCUMSTANCES.items():
        classes = [each for each in circumstance.classes if each != UNSPECIFIED]
        yield from (circumstance.label, *classes)
        if aspect in ASPECTS:
            yield from (ASPECT_NAMES[aspect], *(value_in_words(aspect, each) for each in classes if each != "other"))
    yield from (words for request in REQUESTS.values() for words in request)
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
