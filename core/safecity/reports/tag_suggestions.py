"""Changes to her tags that may be right. None is made until she accepts it, and each can be undone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto

from safecity.reports import category_edits as change
from safecity.reports.categories import FORMS, OTHER, name_for
from safecity.reports.category_edits import Edit
from safecity.reports.dataset import Edits
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.source_tags import Tag
from safecity.reports.reading.values.tag_lists import pieces_of
from safecity.reports.reading.values.tags import forms_in_tag, is_vague
from safecity.reports.tagging import Tagging

_FEWEST_FOR_TWINS = 3
_ALIKE = 0.9
_RARE, _MOST_RARE = 3, 10
"""A tag on fewer reports is rare. More rare tags than this are seldom anyone's list of choices."""


class TagRule(Enum):
    """Why something is suggested. A tag gets the first that fits it."""

    SEVERAL = auto()
    """Its pieces name different things, as in "Commenting/Sexual Invites": split it."""
    TWINS = auto()
    """Exactly the same reports have another tag, as when a comma has cut one choice in two: merge them."""
    SPELT_ALIKE = auto()
    """"Threats" beside "Threat": merge them."""
    NEAR_TAG = auto()
    """"Facial Expressions" beside "Ogling", which is linked to the same form: merge them."""
    NEAR_FORM = auto()
    """"Theft", where no tag is linked to robbery: link it."""
    RARE = auto()
    """There are many tags on a report or two, as when reporters could type: count them all as "Other"."""


@dataclass(frozen=True)
class TagSuggestion:
    """That some tags should count as other categories."""

    rule: TagRule
    tags: tuple[Tag, ...]
    """One, except under `TagRule.RARE`."""
    targets: tuple[str, ...]
    """One category, except under `TagRule.SEVERAL`."""
    is_accepted: bool


def suggestions(tagging: Tagging) -> list[TagSuggestion]:
    """List what is suggested or has been accepted, the commonest tags first. A tag that she put elsewhere has none."""
    chosen = sorted((tag for tag in tagging.tags if not tag.is_typed), key=lambda tag: -len(tag.rows))
    found, rare = [], []
    for at, tag in enumerate(chosen):
        if tag.categories != (tag.key,) or tag.key in FORMS or is_vague(tag.written):
            continue
        if idea := next(_ideas(tagging, tag, chosen, chosen[:at]), None):
            found.append(_standing(tagging, idea[0], [tag], idea[1]))
        elif len(tag.rows) < _RARE:
            rare.append(tag)
    if len(rare) > _MOST_RARE or (rare and any(tag.is_typed for tag in tagging.tags)):
        other = next((tag.key for tag in chosen if is_just("tag.other", tag.written)), OTHER)
        found.append(_standing(tagging, TagRule.RARE, rare, (other,)))
    return [each for each in found if each.tags]


def _ideas(
    tagging: Tagging, tag: Tag, tags: list[Tag], commoner: list[Tag]
) -> Iterator[tuple[TagRule, tuple[str, ...]]]:
    forms, keys = forms_in_tag(tag.written), {each.key for each in tags}
    pieces = pieces_of(tag.written)
    if len(parts := change.split_names(tagging, tag)) > 1 and (len(forms) > 1 or keys & set(map(name_for, pieces))):
        yield TagRule.SEVERAL, parts
    # Of two that are alike, the one that is linked stays, or else the commoner.
    stay = [*(each for each in tags if FORMS.keys() & set(each.categories)), *commoner]
    others = {each.key: each for each in stay if each.categories and not is_vague(each.written)}
    for other in others.values():
        if len(tag.rows) == len(other.rows) >= _FEWEST_FOR_TWINS and (tag.rows == other.rows).all():
            yield TagRule.TWINS, tagging.before_merges(other)[:1]
    for key in get_close_matches(tag.key, others, cutoff=_ALIKE):
        if re.findall(r"\d+", key) == re.findall(r"\d+", tag.key):
            yield TagRule.SPELT_ALIKE, tagging.before_merges(others[key])[:1]
    if len(forms) == 1 and not says("tag.unlike", tag.written):
        yield TagRule.NEAR_FORM if tagging.main_tag(forms[0]) in (None, tag) else TagRule.NEAR_TAG, forms


def _standing(tagging: Tagging, rule: TagRule, tags: list[Tag], targets: tuple[str, ...]) -> TagSuggestion:
    wanted = set(map(tagging.whole, targets))
    done = [tag for tag in tags if set(tagging.meaning(tag)) == wanted and wanted != {tag.key}]
    waiting = [tag for tag in tags if tagging.meaning(tag) == (tag.key,) and tag.key not in wanted]
    return TagSuggestion(rule, tuple(done or waiting), targets, bool(done))


def accept(suggestion: TagSuggestion, tagging: Tagging, edits: Edits) -> list[Edit]:
    """Give the edits that carry out a suggestion."""
    tag, target = suggestion.tags[0], suggestion.targets[0]
    if suggestion.rule == TagRule.SEVERAL:
        return [change.split(tagging, tag)]
    if suggestion.rule == TagRule.NEAR_FORM:
        return change.link(tagging, edits, tag.key, target)
    return [Edit("category_joins", {tag.key: target for tag in suggestion.tags})]


def undo(suggestion: TagSuggestion, tagging: Tagging, edits: Edits) -> list[Edit]:
    """Give the edits that let an accepted suggestion's tags stand by themselves again."""
    (form, *_), keys = tagging.before_merges(suggestion.tags[0]), dict.fromkeys(tag.key for tag in suggestion.tags)
    if suggestion.rule == TagRule.NEAR_FORM and form in FORMS:
        return change.link(tagging, edits, form, None)
    return [Edit(field, keys) for field in ("category_joins", "tag_meanings")]
