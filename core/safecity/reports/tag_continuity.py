"""Keeping each tag in the category that the user has worked on, when its reports are read anew."""

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.categories import FORMS, name_for
from safecity.reports.dataset import CategoryEdits, Edits, Entries
from safecity.reports.reading.source_tags import Tag
from safecity.reports.reading.values.tag_lists import pieces_of
from safecity.reports.reading.values.tags import forms_in_tag
from safecity.reports.tagging import SPLIT_MARK, Tagging


def meanings_to_keep(earlier: pd.DataFrame, later: pd.DataFrame, edits: CategoryEdits) -> dict[str, str]:
    """Give the entries of `tag_meanings` under which newer reports rename no category, and merge none.

    Each file chooses its own links. If "Ogling" arrives where "Staring" was linked, "Staring" keeps the link, and with
    it her corrections, and the newcomer stands by itself.
    """
    before, after = Tagging(earlier, edits), Tagging(later, edits)
    had = {tag.key: before.before_merges(tag) for tag in before.tags if not (tag.typed or tag.is_bare)}
    had |= {name_for(tag): (form,) for tag, form in own_words_for_forms(earlier, later).items()}
    tags = [tag for tag in after.tags if not (tag.typed or tag.is_bare)]
    known = {tag: names for tag in tags if (names := had.get(tag.key) or _of_its_pieces(tag, had, before))}
    taken = {name for names in known.values() for name in names}
    rivals = {tag: (tag.own_name,) for tag in tags if tag not in known and taken & FORMS.keys() & set(tag.categories)}
    kept = {tag: names for tag, names in (known | rivals).items() if names != after.before_merges(tag)}
    return {
        tag.key: SPLIT_MARK.join(names)
        for tag, names in kept.items()
        if tag in known or tag.key not in edits.tag_meanings
    }


def own_words_for_forms(earlier: pd.DataFrame, later: pd.DataFrame) -> dict[str, str]:
    """Find the tags that were stored under a form's name alone, and give each with that form.

    "Chain Snatching" was once stored as `robbery`. It is known by taking that name's place in every report that has it.
    """
    both = earlier[[col.ID, col.TAGS, col.SPELLINGS]].merge(later[[col.ID, col.TAGS]], on=col.ID)
    replaced: dict[str, set[str]] = {}
    for listed, spellings, now in both.drop(columns=col.ID).drop_duplicates().itertuples(index=False):
        had, has = (set(filter(None, each.split("|"))) for each in (listed, now))
        lost = (had - has) & FORMS.keys()
        lost -= {form for each in spellings.split("|") if lost for form in forms_in_tag(each)}
        for tag in has - FORMS.keys():
            replaced[tag] = set() if tag in had else replaced.get(tag, lost) & lost
    return {tag: min(forms) for tag, forms in replaced.items() if len(forms) == 1}


def _of_its_pieces(tag: Tag, had: dict[str, tuple[str, ...]], before: Tagging) -> tuple[str, ...]:
    """Give the categories of a tag that an earlier reading cut at its slashes, if she has worked on those pieces."""
    pieces = [had.get(name_for(piece)) for piece in pieces_of(tag.written)]
    names = tuple(dict.fromkeys(name for each in pieces for name in each or ()))
    names = tuple(name for name in names if before.whole(name) == name or before.whole(name) not in names)
    is_hers = len(names) == 1 or not _worked_on(before.edits).isdisjoint(names)
    return names if all(pieces) and is_hers else ()


def _worked_on(edits: CategoryEdits) -> set[str]:
    """List the categories that she has renamed, merged, hidden, or moved a tag into."""
    moved = {name for key, name in edits.tag_meanings.items() if name != key}
    joined = {*edits.category_joins, *edits.category_joins.values()}
    return {*edits.category_names, *edits.hidden_categories, *edits.searches, *moved, *joined}


def edits_for_earlier_reports(reports: pd.DataFrame, edits: Edits) -> Entries:
    """Give the edits that carry over her work on reports which were stored with several tags as one form.

    Those tags now stand apart, except in a category that she has worked on, and except for the pieces of one tag, such
    as "Catcalls/Whistles". Where she said no to the form, that goes for the tag that leaves it too.
    """
    tags = [tag for tag in Tagging(reports, edits).tags if tag.stored_as and tag.key not in edits.tag_meanings]
    worked_on = _worked_on(edits)
    meanings = {}
    corrections = dict[str, dict[str, bool]]()
    for tag in (tag for tag in tags if tag.categories != tag.stored_as):
        alike = (other for other in tags if other is not tag and other.stored_as == tag.stored_as)
        is_a_piece = any(other.rows.tolist() == tag.rows.tolist() for other in alike)
        if is_a_piece or not worked_on.isdisjoint(tag.stored_as):
            meanings[tag.key] = SPLIT_MARK.join(tag.stored_as)
            continue
        for report in reports[col.ID].iloc[tag.rows]:
            own = corrections.get(report) or edits.corrections.get(report, {})
            if all(own.get(form) is False for form in tag.stored_as):
                corrections[report] = dict.fromkeys(tag.categories, False) | own
    return {"tag_meanings": meanings, "corrections": corrections}
