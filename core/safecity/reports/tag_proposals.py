"""Changes to her tags that may be right. None is made until she accepts it, and each can be undone."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple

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
    """Why a change is proposed. A tag gets the first that fits it."""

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


class TagProposal(NamedTuple):
    """That some tags should count as other categories."""

    rule: TagRule
    tags: list[Tag]
    """One, except under `TagRule.RARE`."""
    targets: tuple[str, ...]
    """One category, except under `TagRule.SEVERAL`."""
    is_accepted: bool

    def toggled(self, tagging: Tagging, edits: Edits) -> list[Edit]:
        """Give the edits that accept it, or, once it is accepted, let its tags stand by themselves again."""
        tag = self.tags[0]
        target = None if self.is_accepted else self.targets[0]
        if self.rule == TagRule.NEAR_FORM and (tagging.before_merges(tag)[0] in FORMS) == self.is_accepted:
            return change.link(tagging, edits, tagging.before_merges(tag)[0], target)
        if self.rule == TagRule.SEVERAL and not self.is_accepted:
            return [change.split(tagging, tag)]
        fields = ["category_joins"] if target else ["category_joins", "tag_meanings"]
        return [Edit(field, {each.key: target for each in self.tags}) for field in fields]


def proposals(tagging: Tagging) -> list[TagProposal]:
    """List what is proposed or has been accepted, the commonest tags first. A tag that she put elsewhere has none."""
    chosen = [tag for tag in tagging.commonest_first if not tag.typed]
    found, rare = [], []
    for at, tag in enumerate(chosen):
        if tag.categories != (tag.key,) or tag.key in FORMS or is_vague(tag.written):
            continue
        if fitting := next(_fitting_rules(tagging, tag, chosen, chosen[:at]), None):
            found.append(_proposal(tagging, [tag], *fitting))
        elif len(tag.rows) < _RARE:
            rare.append(tag)
    if len(rare) > _MOST_RARE or (rare and len(chosen) < len(tagging.tags)):
        other = next((tag.key for tag in chosen if is_just("tag.other", tag.written)), OTHER)
        found.append(_proposal(tagging, rare, TagRule.RARE, (other,)))
    return [each for each in found if each.tags]


def _fitting_rules(
    tagging: Tagging, tag: Tag, tags: list[Tag], commoner: list[Tag]
) -> Iterator[tuple[TagRule, tuple[str, ...]]]:
    """Yield each rule that fits a tag, with the categories that it would then count as."""
    forms = forms_in_tag(tag.written)
    pieces = set(map(name_for, pieces_of(tag.written)))
    is_list = len(pieces) > 1 and (len(forms) > 1 or any(each.key in pieces for each in tags))
    if is_list and len(parts := change.split_names(tagging, tag)) > 1:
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


def _proposal(tagging: Tagging, tags: list[Tag], rule: TagRule, targets: tuple[str, ...]) -> TagProposal:
    wanted = set(map(tagging.whole, targets))
    done = [tag for tag in tags if set(tagging.meaning(tag)) == wanted and wanted != {tag.key}]
    waiting = [tag for tag in tags if tagging.meaning(tag) == (tag.key,) and tag.key not in wanted]
    return TagProposal(rule, done or waiting, targets, bool(done))
