"""How a dataset's tags were understood, in sentences. They quote the file, so show them as plain text."""

from collections.abc import Iterable, Iterator

from safecity.messages import Message, msg, plural
from safecity.phrases import count, in_quotes, listed, quoted, sentences
from safecity.reports.categories import FORMS, Categories, Category
from safecity.reports.reading.source_tags import Tag
from safecity.reports.tag_proposals import TagProposal, TagRule, proposals
from safecity.reports.tagging import Tagging

_NAMED = 8


def headline(tagging: Tagging, categories: Categories) -> Message:
    """Say how many categories the tags make."""
    if not tagging.tags:
        return msg("These reports have no tags. Their categories come from the model and your corrections.")
    own = categories.where(lambda each: each.is_own and not each.is_hidden)
    chosen = sum(not tag.typed for tag in tagging.tags)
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
        chosen = [with_its_count(tag) for tag in tags if not tag.typed]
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
    if any(tag.typed for tag in tagging.tags_in(name)):
        yield msg("Answers that reporters typed count here. Their words stay out of the brief.")


TagReading = tuple[Tag, Message]


def tag_readings(tagging: Tagging) -> list[TagReading]:
    """Give each tag with what it counts as, and why. A typed answer's spelling is for the screen only."""
    return [(tag, _reason(tagging, tag)) for tag in tagging.commonest_first]


def _reason(tagging: Tagging, tag: Tag) -> Message:
    if not (names := tagging.meaning(tag)):
        return msg("It says no to every category.")
    if tagging.main_tag(names[0]) is not tag:
        counted = msg("It counts as {categories}.", categories=_labels(names, tagging.categories()))
        return sentences(tag.typed.value if tag.typed else "", counted)
    linked = msg("A category of its own, linked to the built-in “{category}”", category=Categories().in_words(names[0]))
    return linked if names[0] in FORMS else msg("A category of its own")


def proposal_sentence(proposal: TagProposal, tagging: Tagging) -> Message:
    """Ask whether to accept a proposal, or say what accepting it has done."""
    tags = listed(_first([with_its_count(tag, in_quotation=True) for tag in proposal.tags]))
    names = _labels(map(tagging.whole, proposal.targets), tagging.categories())
    names = _labels(proposal.targets, Categories()) if proposal.rule == TagRule.NEAR_FORM else names
    these = {"tag": tags, "tags": tags, "category": names, "categories": names}
    if proposal.is_accepted:
        return {
            TagRule.SEVERAL: msg("{tag} is split into {categories}.", **these),
            TagRule.NEAR_FORM: msg("{tag} is linked to the built-in {category}.", **these),
            TagRule.RARE: msg("{category} now includes {tags}.", **these),
        }.get(proposal.rule) or msg("{tag} is merged into {category}.", **these)
    return {
        TagRule.SEVERAL: msg("{tag} may be several tags. Split it into {categories}?", **these),
        TagRule.TWINS: msg("{tag} is on exactly the same reports as {category}. Merge them?", **these),
        TagRule.SPELT_ALIKE: msg("{tag} is spelt much like {category}. Merge them?", **these),
        TagRule.NEAR_TAG: msg("{tag} is close in meaning to {category}. Merge them?", **these),
        TagRule.NEAR_FORM: msg(
            "{tag} is close to the built-in {category}. Link them, so that the model looks for it in untagged stories?",
            **these,
        ),
        TagRule.RARE: msg("Reporters may have typed {tags}. Count each as {category}?", **these),
    }[proposal.rule]


def _labels(names: Iterable[str], categories: Categories) -> Message:
    return listed([in_quotes(categories.label(name)) for name in names])


def notes(tagging: Tagging) -> Iterator[str]:
    """Yield how the tags were understood, for a command to print. No typed answer is quoted."""
    chosen = [tag for tag in tagging.commonest_first if not tag.typed]
    if named := [_with_its_name(tag, tagging) for tag in chosen if not tag.is_bare]:
        yield f"Each tag is a category: {', '.join(named)}."
    if typed := len(tagging.tags) - len(chosen):
        yield f"Counted together: {count(typed, 'typed answer')}. --tags-as-written takes each as it stands."
    for each in proposals(tagging):
        if not each.is_accepted and each.rule != TagRule.RARE:
            yield f"Suggested in the app, and not done: {proposal_sentence(each, tagging)}"


def _with_its_name(tag: Tag, tagging: Tagging) -> str:
    names = tagging.meaning(tag)
    linked = "" if names == (tag.key,) else f", as {listed(names) or 'no category'}"
    return f"{quoted([tag.written])} ({len(tag.rows):,}{linked})"


def _first(parts: list[Message]) -> list[Message]:
    if len(parts) <= _NAMED:
        return parts
    return [*parts[: _NAMED - 1], msg("{number} more", number=len(parts) - _NAMED + 1)]
