"""How a dataset's tags were understood, in sentences. They quote the file, so show them as plain text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import count, in_quotes, listed, quoted, sentences
from safecity.reports.categories import FORMS, Categories, Category
from safecity.reports.reading.source_tags import Tag, WhyTyped
from safecity.reports.tag_suggestions import TagRule, TagSuggestion, suggestions
from safecity.reports.tagging import Tagging

_NAMED = 8
_TYPED = {
    WhyTyped.AFTER_OTHER: msg("A reporter typed it after “Other”."),
    WhyTyped.CONTACT: msg("It holds a phone number or an email address."),
    WhyTyped.SENTENCE: msg("It seems typed by a reporter."),
    WhyTyped.PIECE: msg("It seems typed by a reporter."),
    WhyTyped.TOO_MANY: msg("The file has too many tags, and this one is rare."),
}


def headline(tagging: Tagging, categories: Categories) -> Message:
    """Say how many categories the tags make."""
    if not tagging.tags:
        return msg("These reports have no tags. Their categories come from the model and your corrections.")
    own = categories.where(lambda each: each.is_own and not each.is_hidden)
    chosen = sum(not tag.is_typed for tag in tagging.tags)
    tags = listed([plural("{count} tag", "{count} tags", chosen), *_typed_answers(len(tagging.tags) - chosen)])
    # Translators: {tags} is such as "9 tags and 2 typed answers".
    return plural(
        "You have {count} category, from {tags}.", "You have {count} categories, from {tags}.", len(own), tags=tags
    )


def _typed_answers(typed: int) -> list[Message]:
    return [plural("{count} typed answer", "{count} typed answers", typed)] if typed else []


def with_its_count(tag: Tag, *, in_quotation: bool = False) -> Message:
    """Give a tag's spelling, and how many reports have it."""
    return msg(
        "{name} ({number})", name=in_quotes(tag.spelling) if in_quotation else tag.spelling, number=len(tag.rows)
    )


def origin(tagging: Tagging, category: Category) -> Message:
    """Say in a line where a category comes from."""
    if tags := tagging.tags_in(category.name):
        chosen = [with_its_count(tag) for tag in tags if not tag.is_typed]
        # Translators: under a category's name; {tags} lists the tags that it is made from.
        return msg("From {tags}", tags=listed([*_first(chosen), *_typed_answers(len(tags) - len(chosen))]))
    if category.situation:
        return msg("The model's reading: a situation that you saved")
    if category.search:
        return msg("Found by your search")
    return msg("Your own") if category.is_own else msg("The model's reading: no tag of yours")


def remarks(tagging: Tagging, categories: Categories, name: str) -> Iterator[Message]:
    """Yield what the user should know of a category."""
    category = categories[name]
    if category.is_hidden:
        yield msg("It is hidden from every page and brief. Its reports still count.")
    elif category.is_apart:
        yield msg("Your tags never use it. If a tag of yours means the same, link it.")
    elif category.is_vague:
        yield msg("It does not say what happened, so no finding names it.")
    if any(tag.is_typed for tag in tagging.tags_in(name)):
        yield msg("Answers that reporters typed count here. Their words stay out of the brief.")


@dataclass(frozen=True)
class TagReading:
    """How one tag was understood."""

    tag: Tag
    spelling: str
    count: int
    reason: Message
    suggestion: Message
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
        TagReading(tag, tag.spelling, len(tag.rows), reason(tagging, categories, tag), offered.get(tag, NOTHING))
        for tag in tags
    ]


def reason(tagging: Tagging, categories: Categories, tag: Tag) -> Message:
    """Say what a tag counts as, and why."""
    if not (names := tagging.meaning(tag)):
        return msg("It says no to every category.")
    if tagging.main_tag(names[0]) is not tag:
        why = _TYPED[tag.typed] if tag.typed and tagging.before_merges(tag) == tag.categories else NOTHING
        return sentences(why, msg("It counts as {categories}.", categories=_labels(names, categories)))
    if names[0] in FORMS:
        return msg(
            "A category of its own, linked to the built-in “{category}”", category=Categories().in_words(names[0])
        )
    return msg("A category of its own")


def suggestion_sentence(suggestion: TagSuggestion, tagging: Tagging, categories: Categories) -> Message:
    """Ask whether to accept a suggestion, or say what accepting it has done."""
    is_link, targets = suggestion.rule == TagRule.NEAR_FORM, map(tagging.whole, suggestion.targets)
    names = _labels(suggestion.targets, Categories()) if is_link else _labels(targets, categories)
    tags = listed(_first([with_its_count(tag, in_quotation=True) for tag in suggestion.tags]))
    match suggestion.rule, suggestion.is_accepted:
        case TagRule.SEVERAL, False:
            return msg("{tag} may be several tags. Split it into {categories}?", tag=tags, categories=names)
        case TagRule.SEVERAL, True:
            return msg("{tag} is split into {categories}.", tag=tags, categories=names)
        case TagRule.NEAR_FORM, False:
            return msg(
                "{tag} is close to the built-in {category}. "
                "Link them, so that the model looks for it in untagged stories?",
                tag=tags,
                category=names,
            )
        case TagRule.NEAR_FORM, True:
            return msg("{tag} is linked to the built-in {category}.", tag=tags, category=names)
        case TagRule.RARE, False:
            return msg("Reporters may have typed {tags}. Count each as {category}?", tags=tags, category=names)
        case TagRule.RARE, True:
            return msg("{category} now includes {tags}.", tags=tags, category=names)
        case TagRule.TWINS, False:
            return msg("{tag} is on exactly the same reports as {category}. Merge them?", tag=tags, category=names)
        case TagRule.SPELT_ALIKE, False:
            return msg("{tag} is spelt much like {category}. Merge them?", tag=tags, category=names)
        case TagRule.NEAR_TAG, False:
            return msg("{tag} is close in meaning to {category}. Merge them?", tag=tags, category=names)
        case _:
            return msg("{tag} is merged into {category}.", tag=tags, category=names)


def _labels(names: Iterable[str], categories: Categories) -> Message:
    return listed([in_quotes(categories.label(name)) for name in names])


def notes(tagging: Tagging) -> Iterator[str]:
    """Yield how the tags were understood, for a command to print. No typed answer is quoted."""
    chosen = sorted((tag for tag in tagging.tags if not tag.is_typed), key=lambda tag: -len(tag.rows))
    if named := [_with_its_name(tag, tagging) for tag in chosen if not tag.is_bare]:
        yield f"Each tag is a category: {', '.join(named)}."
    if typed := len(tagging.tags) - len(chosen):
        yield f"Counted together: {count(typed, 'typed answer')}. --tags-as-written takes each as it stands."
    categories = tagging.categories()
    for each in suggestions(tagging):
        if not each.is_accepted and each.rule != TagRule.RARE:
            yield f"Suggested in the app, and not done: {suggestion_sentence(each, tagging, categories)}"


def _with_its_name(tag: Tag, tagging: Tagging) -> str:
    names = tagging.meaning(tag)
    linked = "" if names == (tag.key,) else f", as {listed(names) or 'no category'}"
    return f"{quoted([tag.written])} ({len(tag.rows):,}{linked})"


def _first(parts: list[Message]) -> list[Message]:
    if len(parts) <= _NAMED:
        return parts
    return [*parts[: _NAMED - 1], msg("{number} more", number=len(parts) - _NAMED + 1)]
