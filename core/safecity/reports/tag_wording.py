"""How a dataset's tags were understood, in sentences. They quote the file, so show them as plain text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from safecity.phrases import count, isolated, listed, quoted
from safecity.reports.categories import FORMS, Categories, Category
from safecity.reports.reading.source_tags import MOST_CATEGORIES, Tag, Typed
from safecity.reports.reading.values.tags import is_vague
from safecity.reports.tag_suggestions import Rule, Suggestion, suggestions
from safecity.reports.tagging import Tagging

_NAMED = 8
_TYPED = {
    Typed.AFTER_OTHER: "A reporter typed it after “Other”, so it counts as {category}.",
    Typed.CONTACT: "It holds a phone number or an email address, so it counts as {category}.",
    Typed.SENTENCE: "It reads as a reporter's own sentence, so it counts as {category}.",
    Typed.PIECE: "It stands only beside words that a reporter typed, so it counts as {category}.",
    Typed.TOO_MANY: f"The file has {MOST_CATEGORIES} commoner tags, so it counts as {{category}}.",
}
_MERGED = "{tags} is merged into {names}."
_SUGGESTIONS = {
    Rule.SEVERAL: ("{tags} may be several tags. Split it into {names}?", "{tags} is split into {names}."),
    Rule.TWINS: ("{tags} is on exactly the same reports as {names}. Merge them?", _MERGED),
    Rule.SPELT_ALIKE: ("{tags} is spelt much like {names}. Merge them?", _MERGED),
    Rule.NEAR_TAG: ("{tags} is close in meaning to {names}. Merge them?", _MERGED),
    Rule.NEAR_FORM: (
        "{tags} is close to the built-in {names}. Link them, so that the model looks for it in untagged stories?",
        "{tags} is linked to the built-in {names}.",
    ),
    Rule.RARE: ("Reporters may have typed {tags}. Count each as {names}?", "{names} now takes in {tags}."),
}
"""The question, and what is said once she has accepted."""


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
    chosen = [f"{isolated(tag.spelling)} ({len(tag.rows):,})" for tag in tags if not tag.is_typed]
    typed = [count(len(tags) - len(chosen), "typed answer")] * (len(tags) > len(chosen))
    if tags:
        return f"From {listed([*_first(chosen), *typed])}"
    if category.situation:
        return "The model's reading: a situation that you saved"
    if category.search:
        return "Found by your search"
    return "Your own" if category.is_own else "The model's reading: no tag of yours"


def remarks(tagging: Tagging, categories: Categories, name: str) -> Iterator[str]:
    """Yield what the user should know of a category."""
    category = categories[name]
    if category.is_hidden:
        yield "It is hidden from every page, command and brief. Its reports still count."
    elif category.is_apart:
        yield "Your tags never use it, so pages show it apart from yours. If a tag of yours means the same, link it."
    elif category.is_vague:
        yield "It does not say what happened, so no headline or finding names it."
    if any(tag.is_typed for tag in tagging.tags_in(name)):
        yield "Answers that seem typed by a reporter count here, and their words stay out of the brief."


@dataclass(frozen=True)
class TagReading:
    """How one tag was understood."""

    tag: Tag
    spelling: str
    count: int
    reason: str
    suggestion: str
    """What could be done with it, or "". Nothing is done until she accepts."""


def tag_readings(tagging: Tagging) -> list[TagReading]:
    """Say how each tag of a table is understood: those with a suggestion first, the commonest next, typed ones last.

    A typed answer's spelling is a reporter's own words, so show it only on the screen.
    """
    categories = tagging.categories()
    waiting = [each for each in suggestions(tagging) if not each.is_accepted]
    offered = {tag: suggestion_sentence(each, tagging, categories) for each in waiting for tag in each.tags}
    tags = sorted(tagging.tags, key=lambda tag: (tag not in offered, tag.is_typed, -len(tag.rows)))
    return [
        TagReading(tag, tag.spelling, len(tag.rows), reason(tagging, categories, tag), offered.get(tag, ""))
        for tag in tags
    ]


def reason(tagging: Tagging, categories: Categories, tag: Tag) -> str:
    """Say in a sentence what a tag counts as, and why."""
    names = tagging.meaning(tag)
    labels = _labels(names, categories)
    if not names:
        return "It says no to every category."
    if tagging.main_tag(names[0]) is not tag:
        if tag.typed and tagging.before_merges(tag) == tag.categories:
            return _TYPED[tag.typed].format(category=labels)
        return f"It counts as {labels}, which you can change under Categories."
    if names[0] in FORMS:
        form = Categories().in_words(names[0])
        return f"A category of its own, linked to the built-in “{form}” so that the model can help."
    if is_vague(tag.written):
        return "A category of its own, listed last because it does not say what happened."
    return "A category of its own."


def suggestion_sentence(suggestion: Suggestion, tagging: Tagging, categories: Categories) -> str:
    """Ask whether to accept a suggestion, or say what accepting it has done."""
    is_link, targets = suggestion.rule == Rule.NEAR_FORM, map(tagging.whole, suggestion.targets)
    names = _labels(suggestion.targets, Categories()) if is_link else _labels(targets, categories)
    tags = listed(_first([f"“{isolated(tag.spelling)}” ({len(tag.rows):,})" for tag in suggestion.tags]))
    return _SUGGESTIONS[suggestion.rule][suggestion.is_accepted].format(tags=tags, names=names)


def _labels(names: Iterable[str], categories: Categories) -> str:
    return listed([f"“{isolated(categories.label(name))}”" for name in names])


def notes(tagging: Tagging) -> Iterator[str]:
    """Yield how the tags were understood, for a command to print. No typed answer is quoted."""
    chosen = sorted((tag for tag in tagging.tags if not tag.is_typed), key=lambda tag: -len(tag.rows))
    if named := [_with_its_name(tag, tagging) for tag in chosen if not tag.is_bare]:
        yield f"Each tag is a category: {', '.join(named)}."
    if typed := len(tagging.tags) - len(chosen):
        yield f"Counted together: {count(typed, 'typed answer')}. --tags-as-written takes each as it stands."
    categories = tagging.categories()
    for each in suggestions(tagging):
        if not each.is_accepted and each.rule != Rule.RARE:
            yield f"Suggested in the app, and not done: {suggestion_sentence(each, tagging, categories)}"


def _with_its_name(tag: Tag, tagging: Tagging) -> str:
    names = tagging.meaning(tag)
    linked = "" if names == (tag.key,) else f", as {listed(names) or 'no category'}"
    return f"{quoted([tag.written])} ({len(tag.rows):,}{linked})"


def _first(parts: list[str]) -> list[str]:
    return parts if len(parts) <= _NAMED else [*parts[: _NAMED - 1], f"{len(parts) - _NAMED + 1:,} more"]
