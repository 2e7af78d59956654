"""What the user can do to her categories. Each gives a field of `Edits` and the entries to set in it."""

from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import unused_name
from safecity.reports.categories import FORMS, Categories, name_for
from safecity.reports.dataset import EDIT_FIELDS, Edits
from safecity.reports.edit_fields import Subject
from safecity.reports.plates import holds_a_plate
from safecity.reports.reading.source_tags import Tag
from safecity.reports.reading.values.cells import has_letters
from safecity.reports.reading.values.tag_lists import pieces_of
from safecity.reports.reading.values.tags import synonym_of
from safecity.reports.tagging import SPLIT_MARK, Tagging
from safecity.words import word_keys

LONGEST_LABEL = 80


class Edit(NamedTuple):
    """The arguments of `Session.edit` and `Edits.changed`."""

    field: str
    changes: dict[str, Any]


def make(categories: Categories, label: str) -> tuple[str, Edit]:
    """Declare a category that no tag stands for, and give its name too. Raises `SafeCityError` as `rename` does."""
    name = unused_name(name_for(label), {*categories, *FORMS}, "{}_{}")
    return name, rename(categories, name, label)


def rename(categories: Categories, name: str, label: str) -> Edit:
    """Give a category her own label, which also approves it for the brief. Its name in exports stays.

    Raises `SafeCityError` for a label that is blank, too long, another category's, or holds a number plate.
    """
    label = " ".join(label.split())
    if not has_letters(label) or len(label) > LONGEST_LABEL:
        raise SafeCityError(msg("Give the category a name in words, of up to {limit} characters.", limit=LONGEST_LABEL))
    if holds_a_plate(label):
        raise SafeCityError(msg("A category's name can stand in a brief, so it must not hold a number plate."))
    for other in categories.values():
        if other.name != name and not other.is_hidden and name_for(other.label) == name_for(label):
            raise SafeCityError(msg("There is already a category called “{category}”.", category=other.label))
    return Edit("category_names", {name: label})


def set_search(name: str, query: str) -> Edit:
    """Let a search by words find a category's stories. Raises `SafeCityError` if it has no word."""
    if not word_keys(query):
        raise SafeCityError(msg("Give at least one word to search for."))
    return Edit("searches", {name: " ".join(query.split())})


def remove(edits: Edits, name: str) -> list[Edit]:
    """Undo the making of a category, with its corrections. What was merged or moved into it stands as before."""
    return _following(edits, {name: None}, EDIT_FIELDS)


def merge(tagging: Tagging, part: str, whole: str) -> Edit:
    """Count one category as another, with its tags, corrections and predictions."""
    if tagging.whole(whole) == tagging.whole(part):
        raise SafeCityError(msg("These are one category already."))
    return Edit("category_joins", {part: whole})


def unmerge(part: str) -> Edit:
    """Let a merged category stand by itself again."""
    return Edit("category_joins", {part: None})


def hide(name: str, *, hidden: bool = True) -> Edit:
    """Take a category off every page, command and brief, or bring it back. Its reports still count."""
    return Edit("hidden_categories", {name: hidden or None})


def count_as(tagging: Tagging, tag: Tag, name: str) -> Edit:
    """Count one tag as another category. With the name that `alone_as` gives, this lets it stand by itself."""
    home = alone_as(tagging, tag)
    if name == home and tagging.whole(home) != home and tagging.before_merges(tag) == (home,):
        return unmerge(home)
    if name != home and [each for each in tagging.tags if home in tagging.before_merges(each)] == [tag]:
        # Her corrections to the category that it made must go with it.
        return merge(tagging, home, name)
    return _mean({tag: (name,)})


def alone_as(tagging: Tagging, tag: Tag) -> str:
    """Give the name of the category that a tag makes when it is merged with nothing."""
    linked = (name for name in tagging.before_merges(tag) if tagging.main_tag(name) is tag)
    was_linked = (name for name in tag.categories if name in FORMS and not tagging.main_tag(name))
    return next(linked, None) or next(was_linked, tag.own_name)


def _mean(meanings: Mapping[Tag, tuple[str, ...]]) -> Edit:
    moved = {tag.key: None if names == tag.categories else SPLIT_MARK.join(names) for tag, names in meanings.items()}
    return Edit("tag_meanings", moved)


def split_names(tagging: Tagging, tag: Tag) -> tuple[str, ...]:
    """Give the categories that a tag's pieces, such as those of "Commenting/Sexual Invites", would count as."""
    known = {each.key: tagging.before_merges(each) for each in tagging.tags if each is not tag and not each.typed}
    pieces = (known.get(name_for(piece)) or [synonym_of(piece) or name_for(piece)] for piece in pieces_of(tag.written))
    return tuple(dict.fromkeys(name for names in pieces for name in names))


def split(tagging: Tagging, tag: Tag) -> Edit:
    """Count a tag as each of its pieces."""
    return _mean({tag: split_names(tagging, tag)})


def link(tagging: Tagging, edits: Edits, name: str, form: str | None) -> list[Edit]:
    """Link the category of one of her tags to a form, or with None to none. A tag that was linked to it stands alone.

    A linked category has its form's name, so all that she has said of it moves to its new name.
    """
    if not (tag := tagging.main_tag(name)):
        raise SafeCityError(msg("Only a category that comes from one of your tags can be linked."))
    moves = {name: form or tag.own_name}
    if form and form != name and (holder := tagging.main_tag(form)):
        moves[form] = holder.own_name
    before = {each: tagging.before_merges(each) for each in tagging.tags}
    meanings = {each: tuple(moves.get(one, one) for one in names) for each, names in before.items()}
    moved = _mean({each: names for each, names in meanings.items() if names != before[each]})
    others = _following(edits, moves, (field for field in EDIT_FIELDS if field != moved.field))
    return [moved, *others] if moved.changes else others


def _following(edits: Edits, moves: Mapping[str, str | None], fields: Iterable[str]) -> list[Edit]:
    """Give the edits by which some fields follow categories to their new names, or to None, which removes them."""

    def renamed(entries: dict[str, Any], replaced: Container[str | None]) -> dict[str, Any]:
        staying = {name: entries[name] for name in entries if name not in replaced}
        return staying | {new: entries[old] for old, new in moves.items() if new and old in entries}

    changes = []
    for field in fields:
        had = has = getattr(edits, field)
        if EDIT_FIELDS[field].parts is Subject.CATEGORY:
            has = {key: renamed(own, moves) or None for key, own in has.items()}
        if EDIT_FIELDS[field].key is Subject.CATEGORY:
            has = renamed(has, {*moves, *moves.values()})
        if EDIT_FIELDS[field].value is Subject.CATEGORY:
            is_join = EDIT_FIELDS[field].key is Subject.CATEGORY
            has = {
                key: moves.get(name, name) for key, name in has.items() if not is_join or moves.get(name, name) != key
            }
        changes.append(Edit(field, {key: has.get(key) for key in had | has if had.get(key) != has.get(key)}))
    return [edit for edit in changes if edit.changes]
