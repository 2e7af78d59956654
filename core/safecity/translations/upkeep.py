"""Bringing a catalogue in line with the messages in the source."""

from babel.messages import Catalog
from babel.messages.catalog import Message as Entry

from safecity.translations.catalogues import (
    broken_placeholders,
    code_of,
    empty_like,
    forms_in,
    key_of,
    translated_forms,
)
from safecity.translations.extraction import brief_first, brief_keys


def in_line(catalogue: Catalog, *, whole_app: bool) -> Catalog:
    """Give a catalogue with today's messages and no others, and the translations that it had for them."""
    fresh = empty_like(code_of(catalogue), catalogue)
    fresh.header_comment, fresh.last_translator = catalogue.header_comment, catalogue.last_translator
    for entry in brief_first():
        if whole_app or key_of(entry) in brief_keys():
            forms = forms_in([catalogue], entry, fresh.num_plurals)
            wording = forms if entry.pluralizable else forms[0]
            fresh.add(entry.id, wording, auto_comments=entry.auto_comments, context=entry.context)
    return fresh


def missing(catalogue: Catalog) -> list[Entry]:
    """List the entries that stay in English, as they lack a translation or have a broken placeholder."""
    return [each for each in catalogue if each.id and (not all(translated_forms(each)) or broken_placeholders(each))]
