"""A dataset's categories: its tags, as the user has named, merged, split and hidden them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle, filterfalse

import pandas as pd

from safecity.messages import msg
from safecity.phrases import unused_name
from safecity.reports.categories import (
    FORMS,
    OWN_COLOURS,
    Categories,
    Category,
    as_a_label,
    label_for,
    name_for,
    situation_in,
)
from safecity.reports.dataset import CategoryEdits
from safecity.reports.plates import holds_a_plate
from safecity.reports.reading.source_tags import Tag, source_tags, tag_answers
from safecity.reports.reading.values.tag_lists import pieces_of
from safecity.reports.reading.values.tags import is_vague, synonym_of

SPLIT_MARK = "|"
"""Stands between the categories of a tag that she has split, in `Edits.tag_meanings`."""
_SHARE_TAGGED = 0.1


@dataclass(frozen=True, eq=False)
class Tagging:
    """What a dataset's tags mean under the user's edits. Her corrections of single reports come later."""

    reports: pd.DataFrame
    edits: CategoryEdits
    _categories: dict[tuple[str, ...], Categories] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def tags(self) -> list[Tag]:
        """The source's tags."""
        return source_tags(self.reports)

    @cached_property
    def commonest_first(self) -> list[Tag]:
        """The same, by their numbers of reports, with the typed ones last."""
        return sorted(self.tags, key=lambda tag: (bool(tag.typed), -len(tag.rows)))

    @cached_property
    def _moved(self) -> dict[str, tuple[str, ...]]:
        return {key: tuple(names.split(SPLIT_MARK)) for key, names in self.edits.tag_meanings.items()}

    @cached_property
    def _unmerged(self) -> pd.DataFrame:
        return tag_answers(self.reports, self.tags, self._moved, self.whole)

    @cached_property
    def answers(self) -> pd.DataFrame:
        """The source's yes, no or missing, with a column for each category that is not merged into another."""
        return self.merged(self._unmerged)

    def whole(self, name: str) -> str:
        """Give the category that a name counts as: the one that it was merged into, or itself."""
        path = [name]
        while (further := self.edits.category_joins.get(path[-1])) and further not in path:
            path.append(further)
        # Two colleagues may each have merged one into the other.
        return min(path[path.index(further) :]) if further else path[-1]

    def meaning(self, tag: Tag) -> tuple[str, ...]:
        """Give the categories that a tag counts as."""
        return tuple(dict.fromkeys(map(self.whole, self.before_merges(tag))))

    def before_merges(self, tag: Tag) -> tuple[str, ...]:
        """Give the categories that she moved a tag to, or else the one that it was understood as."""
        return self._moved.get(tag.key, tag.categories)

    def main_tag(self, name: str) -> Tag | None:
        """Give the tag whose spelling a category bears. For a form, that is the tag which is linked to it."""
        return self._main_tags.get(name)

    @cached_property
    def _main_tags(self) -> dict[str, Tag]:
        found: dict[str, Tag] = {}
        for tag in sorted(self.tags, key=lambda tag: (tag.is_bare or tag.key in self._moved, -len(tag.rows))):
            name, *more = self.before_merges(tag) or [""]
            if not more and (name == tag.own_name or (name in FORMS and not tag.typed)):
                found.setdefault(name, tag)
        return found

    def tags_in(self, name: str) -> list[Tag]:
        """List the tags that count as a category: the commonest first, and typed ones last."""
        return self._tags_by_category.get(name, [])

    @cached_property
    def _tags_by_category(self) -> dict[str, list[Tag]]:
        found: dict[str, list[Tag]] = {}
        for tag in self.commonest_first:
            for name in self.meaning(tag):
                found.setdefault(name, []).append(tag)
        return found

    def parts_of(self, name: str) -> list[str]:
        """List the categories that were merged into one."""
        return [part for part in self.edits.category_joins if part != name and self.whole(part) == name]

    def as_written(self, position: int) -> list[str]:
        """List one report's tags in the source's own words."""
        return [tag.spelling for tag in self.tags if position in tag.rows]

    def merged(self, answers: pd.DataFrame) -> pd.DataFrame:
        """Join the columns of merged categories: yes if any says so, else no if any says so."""
        joined: dict[str, pd.Series] = {}
        for name in answers.columns:
            whole = self.whole(name)
            own = answers[name].astype("boolean")
            joined[whole] = (joined[whole] | own).fillna(joined[whole]).fillna(own) if whole in joined else own
        return pd.DataFrame(joined, answers.index)

    @cached_property
    def written(self) -> dict[str, str]:
        """How a list of tags spells each category that is no form."""
        named = {name: label for name, label in self.edits.category_names.items() if name_for(label) == name}
        split = (tag for tag in self.tags if len(self.before_merges(tag)) > 1)
        pieces = {name_for(piece): piece for tag in split for piece in pieces_of(tag.written)}
        spelt = named | pieces | {tag.key: tag.written for tag in self.tags}
        return {name: each for name, each in spelt.items() if name not in FORMS}

    def categories(self, labels: Iterable[str] = ()) -> Categories:
        """Describe her categories, the most used first and the vague ones last, and then any further `labels`."""
        if (key := tuple(labels)) not in self._categories:
            self._categories[key] = self._describe_all(key)
        return Categories(self._categories[key])

    def _describe_all(self, labels: tuple[str, ...]) -> Categories:
        used = self.answers.sum()
        if self._has_own_scheme:
            # A form that a drafted report or two have ticked is still nearly all the model's.
            used = used.mask(used.index.isin(list(FORMS)) & (self.answers.count() <= self._few), 0)
        made = [name for name in self.edits.category_names if name not in FORMS]
        names = Categories.named([*self._unmerged.columns, *self.answers.columns, *made, *labels])
        names |= Categories.named(map(self.whole, names))
        # By first appearance, so that a newer export changes no colour. The most distinct go to the specific ones.
        others = [name for name in dict.fromkeys([*self._unmerged.columns, *names]) if name not in FORMS]
        colours = dict(zip(filterfalse(is_vague, others), cycle(OWN_COLOURS)))
        colours |= dict(zip(filter(is_vague, others), cycle(reversed(OWN_COLOURS))))
        described = [
            self._described(usual, colours, used.get(name, 0) > 0 or name in made) for name, usual in names.items()
        ]
        ordered = sorted(described, key=lambda each: (each.rank, not each.is_own, -used.get(each.name, 0)))
        hers_first = sorted(ordered, key=lambda each: (each.is_hidden, each.name not in self.edits.category_names))
        shown = _distinct_labels(hers_first)
        return Categories({each.name: replace(each, label=shown[each.name]) for each in ordered})

    def _described(self, usual: Category, colours: Mapping[str, str], is_own: bool) -> Category:
        name = usual.name
        hers = self.edits.category_names.get(usual.name)
        spelling = tag.spelling if (tag := self.main_tag(name)) else self.written.get(name, usual.label)
        label = label_for(name, hers or as_a_label(spelling))
        if situation_in(self.edits.searches.get(name, "")):
            label = msg(label)  # until she renames it, it has its situation's label, which has translations
        is_approved = bool(hers or synonym_of(spelling)) or is_vague(spelling) or not (tag or is_own)
        is_approved |= spelling == usual.label and name in FORMS
        return replace(
            usual,
            label=label,
            colour=colours.get(name, usual.colour),
            is_act=usual.is_act and name not in self.edits.searches,
            search=self.edits.searches.get(name, ""),
            is_own=bool(is_own),
            is_apart=not is_own and self._has_own_scheme,
            is_vague=is_vague(name),
            is_hidden=name in self.edits.hidden_categories or self.whole(name) != name,
            may_be_shared=is_approved and not holds_a_plate(label),
        )

    @property
    def _few(self) -> float:
        return _SHARE_TAGGED * len(self.reports)

    @cached_property
    def _has_own_scheme(self) -> bool:
        """Whether enough reports are tagged to show which categories she uses. A stray tag or one draft is too few."""
        specific = [name for name in self.answers.columns if not is_vague(name)]
        return bool(self.answers[specific].any(axis="columns").sum() > self._few)


def _distinct_labels(categories: Iterable[Category]) -> dict[str, str]:
    """Mark each label that an earlier category has, as when she shows a hidden one whose name she has given away."""
    labels: dict[str, str] = {}
    for each in categories:
        is_the_models = each.name in FORMS and not each.is_own and each.label in labels.values()
        label = msg("{category} (built-in)", category=each.label) if is_the_models else each.label
        labels[each.name] = unused_name(label, labels.values())
    return labels
