"""What the user can do to her categories. Each gives a field of `Edits` and the entries to set in it."""

from typing import Any, NamedTuple

from safecity.errors import SafeCityError
from safecity.phrases import unused_name
from safecity.reports.categories import FORMS, Categories, name_for
from safecity.reports.dataset import Edits
from safecity.reports.plates import holds_a_plate
from safecity.reports.reading.source_tags import Tag
from safecity.reports.reading.values.cells import has_letters
from safecity.reports.tagging import Tagging
from safecity.words import word_keys

LONGEST_LABEL = 80


class Edit(NamedTuple):
    """The arguments of `Session.edit` and `Edits.changed`."""

    kind: str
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
        raise SafeCityError(f"Give the category a name in words, of up to {LONGEST_LABEL} characters.")
    if holds_a_plate(label):
        raise SafeCityError("A category's name can stand in a brief, so it must not hold a number plate.")
    for other in categories.values():
        if other.name != name and not other.is_hidden and name_for(other.label) == name_for(label):
            raise SafeCityError(f"There is already a category called “{other.label}”; choose another name, or merge.")
    return Edit("category_names", {name: label})


def set_search(name: str, query: str) -> Edit:
    """Let a search by words find a category's stories. Raises `SafeCityError` if it has no word."""
    if not word_keys(query):
        raise SafeCityError("Give at least one word to search for.")
    return Edit("searches", {name: " ".join(query.split())})


def remove(edits: Edits, name: str) -> list[Edit]:
    """Undo the making of a category, with its corrections. What was merged or moved into it stands as before."""
    changes = []
    for kind in ("corrections", "marks"):
        own = {report: answers for report, answers in getattr(edits, kind).items() if name in answers}
        rest = {report: {each: own[report][each] for each in own[report] if each != name} or None for report in own}
        changes.append(Edit(kind, rest))
    changes.append(Edit("tag_meanings", {tag: None for tag, meant in edits.tag_meanings.items() if meant == name}))
    changes.append(Edit("category_joins", {join[0]: None for join in edits.category_joins.items() if name in join}))
    return changes + [Edit(kind, {name: None}) for kind in ("hidden_categories", "category_names", "searches")]


def merge(tagging: Tagging, part: str, whole: str) -> Edit:
    """Count one category as another, with its tags, corrections and predictions."""
    if tagging.whole(whole) == tagging.whole(part):
        raise SafeCityError("These are one category already.")
    return Edit("category_joins", {part: whole})


def unmerge(part: str) -> Edit:
    """Let a merged category stand by itself again."""
    return Edit("category_joins", {part: None})


def hide(name: str, *, hidden: bool = True) -> Edit:
    """Take a category off every page, command and brief, or bring it back. Its reports still count."""
    return Edit("hidden_categories", {name: hidden or None})


def count_as(tagging: Tagging, tag: Tag, name: str) -> Edit:
    """Count one tag as another category. With its own key as the `name`, this splits it off."""
    is_alone = [each for each in tagging.tags if tag.key in tagging.before_merges(each)] == [tag]
    if name == tag.key and tagging.whole(name) != name:
        return unmerge(name)
    if is_alone and name != tag.key:
        # Her corrections to the category that it made must go with it.
        return merge(tagging, tag.key, name)
    return Edit("tag_meanings", {tag.key: None if (name,) == tag.categories else name})
