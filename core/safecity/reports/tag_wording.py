"""How a dataset's tags were understood, in sentences. They quote the file, so show them as plain text."""

from collections.abc import Iterator

from safecity.phrases import count, isolated, listed, quoted
from safecity.reports.categories import FORMS, Categories, Category
from safecity.reports.tagging import Tagging

_NAMED = 8


def headline(tagging: Tagging, categories: Categories) -> str:
    """Say how many categories the tags make."""
    if not tagging.tags:
        return "These reports have no list of tags, so their categories are the model's and those that you correct."
    own = categories.where(lambda each: each.is_own and not each.is_hidden)
    chosen = sum(not tag.is_typed for tag in tagging.tags)
    typed = len(tagging.tags) - chosen
    tags = count(chosen, "tag") + f" and {count(typed, 'typed answer')}" * bool(typed)
    return f"You have {count(len(own), 'category', 'categories')}, from {tags}."


def origin(tagging: Tagging, category: Category) -> str:
    """Say in a line where a category comes from."""
    tags = tagging.tags_in(category.name)
    chosen = [f"{isolated(tag.written)} ({len(tag.rows):,})" for tag in tags if not tag.is_typed]
    typed = [count(len(tags) - len(chosen), "typed answer")] * (len(tags) > len(chosen))
    if tags:
        return f"From {listed([*_first(chosen), *typed])}"
    if category.search:
        return "Found by your search"
    return "Your own" if category.is_own else "The model's reading: no tag of yours"


def remarks(tagging: Tagging, categories: Categories, name: str) -> Iterator[str]:
    """Yield what the user should know of a category."""
    category = categories[name]
    if category.is_hidden:
        yield "It is hidden from every page, command and brief. Its reports still count."
    elif category.is_apart:
        yield "Your tags never use it, so pages show it apart from yours. If a tag of yours means the same, merge them."
    elif category.is_vague:
        yield "It does not say what happened. For a report with no other tag, the other categories are unknown."
    if twins := [f"“{categories.label(twin)}”" for twin in tagging.twins_of(name) if not categories[twin].is_hidden]:
        yield f"Exactly the same reports are tagged {listed(twins)}. If that is one choice in your list, merge them."
    if any(tag.is_typed for tag in tagging.tags_in(name)):
        yield "Answers that seem typed by a reporter count here, and their words stay out of the brief."


def notes(tagging: Tagging) -> Iterator[str]:
    """Yield each way in which a tag was not taken as written, for a command to print."""
    chosen = [tag for tag in tagging.tags if not tag.is_typed]
    if own := [tag.key for tag in chosen if tag.categories == (tag.key,) and tag.key not in FORMS]:
        yield f"Categories from the file's own tags: {', '.join(own)}."
    changes = [
        f"{quoted([tag.written])} as {listed(tag.categories) or 'no category'}"
        for tag in chosen
        if tag.categories != (tag.key,)
    ]
    if typed := len(tagging.tags) - len(chosen):
        changes.insert(
            0, f"{count(typed, 'rare or typed tag')} as no category of {'their' if typed > 1 else 'its'} own"
        )
    if changes:
        yield f"Read {listed(_first(changes))}; --tags-as-written takes each tag as it stands."


def _first(parts: list[str]) -> list[str]:
    return parts if len(parts) <= _NAMED else [*parts[: _NAMED - 1], f"{len(parts) - _NAMED + 1:,} more"]
