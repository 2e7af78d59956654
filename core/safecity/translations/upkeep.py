"""Bringing a catalogue in line with the messages in the source."""

from babel.messages import Catalog
from babel.messages.catalog import Message as PoEntry

from safecity.translations import catalogues
from safecity.translations.catalogues import broken_placeholders, key_of, translated_variants, variants_in
from safecity.translations.extraction import brief_first, brief_keys


def in_line(catalogue: Catalog, *, whole_app: bool) -> Catalog:
    """Give a catalogue with today's messages and no others, and the translations that it had for them."""
    fresh = catalogues.empty_like(catalogues.code_of(catalogue), catalogue)
    fresh.header_comment = catalogue.header_comment
    fresh.last_translator = catalogue.last_translator
    for entry in brief_first():
        if whole_app or key_of(entry) in brief_keys():
            variants = variants_in([catalogue], entry, fresh.num_plurals)
            wording = variants if entry.pluralizable else variants[0]
            fresh.add(entry.id, wording, auto_comments=entry.auto_comments, context=entry.context)
    return fresh


def missing(catalogue: Catalog) -> list[PoEntry]:
    """List the entries that stay in English, as they lack a translation or have a broken placeholder."""
    return [each for each in catalogue if each.id and (not all(translated_variants(each)) or broken_placeholders(each))]
