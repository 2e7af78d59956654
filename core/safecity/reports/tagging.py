"""A dataset's categories: its tags, as the user has named, merged, split and hidden them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, filterfalse

import numpy as np
import pandas as pd

from safecity.phrases import opening
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, OWN_COLOURS, Categories, Category, name_for
from safecity.reports.dataset import CategoryEdits
from safecity.reports.plates import holds_a_plate
from safecity.reports.reading.source_tags import Tag, source_tags, tag_answers, tells_something
from safecity.reports.reading.values.tags import is_vague
from safecity.reports.table import text_keys

_SHARE_TAGGED = 0.1
_FEWEST_FOR_TWINS = 3
_ONE_OFFS = 3
"""This many tags that stand only once suggest that reporters could type their own."""
_STORIES_TO_SHARE = 5
"""A tag that this many different stories carry is a choice from a list. Twice as many where reporters could type."""


@dataclass(frozen=True, eq=False)
class Tagging:
    """What a dataset's tags mean under the user's edits. Her corrections of single reports come later."""

    reports: pd.DataFrame
    edits: CategoryEdits

    @cached_property
    def tags(self) -> list[Tag]:
        """The source's tags."""
        return source_tags(self.reports)

    @cached_property
    def _unmerged(self) -> pd.DataFrame:
        return tag_answers(self.reports, self.tags, self.edits.tag_meanings, self.whole)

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
        """Give the category that she moved a tag to, or else those that it was understood as."""
        moved = self.edits.tag_meanings.get(tag.key)
        return (moved,) if moved else tag.categories

    def tags_in(self, name: str) -> list[Tag]:
        """List the tags that count as a category: the commonest first, and typed ones last."""
        return self._tags_by_category.get(name, [])

    @cached_property
    def _tags_by_category(self) -> dict[str, list[Tag]]:
        found: dict[str, list[Tag]] = {}
        for tag in sorted(self.tags, key=lambda tag: (tag.is_typed, -len(tag.rows))):
            for name in self.meaning(tag):
                found.setdefault(name, []).append(tag)
        return found

    def twins_of(self, name: str) -> list[str]:
        """List the categories that exactly the same reports have, as when a slash has cut one choice in two."""
        yes = self.answers.fillna(False)
        if name not in yes or yes[name].sum() < _FEWEST_FOR_TWINS:
            return []
        return [other for other in yes.columns if other != name and yes[other].equals(yes[name])]

    def parts_of(self, name: str) -> list[str]:
        """List the categories that were merged into one."""
        return [part for part in self.edits.category_joins if part != name and self.whole(part) == name]

    def as_written(self, position: int) -> list[str]:
        """List one report's tags in the source's own words."""
        return [
            FORMS[tag.written].label if tag.written in FORMS else tag.written
            for tag in self.tags
            if position in tag.rows
        ]

    def merged(self, answers: pd.DataFrame) -> pd.DataFrame:
        """Join the columns of merged categories: yes if any says so, else no if any says so."""
        joined: dict[str, pd.Series] = {}
        for name in answers.columns:
            whole, own = self.whole(name), answers[name].astype("boolean")
            joined[whole] = (joined[whole] | own).fillna(joined[whole]).fillna(own) if whole in joined else own
        return pd.DataFrame(joined, answers.index)

    @cached_property
    def written(self) -> dict[str, str]:
        """How a list of tags spells each category that is no form."""
        named = {name: label for name, label in self.edits.category_names.items() if name_for(label) == name}
        return {
            name: each for name, each in (named | {t.key: t.written for t in self.tags}).items() if name not in FORMS
        }

    def categories(self, labels: Iterable[str] = ()) -> Categories:
        """Describe her categories, the most used first and the vague ones last, and then any further `labels`."""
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
        return Categories({each.name: each for each in ordered})

    def _described(self, usual: Category, colours: Mapping[str, str], is_own: bool) -> Category:
        name, hers = usual.name, self.edits.category_names.get(usual.name)
        label = hers or opening(" ".join(self.written.get(name, usual.label).replace("_", " ").split()))
        is_approved = bool(hers) or name in FORMS or is_vague(name) or not is_own or name in self._from_a_list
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
        """A stray tag or one drafted report does not tell which categories she uses."""
        specific = [name for name in self.answers.columns if not is_vague(name)]
        return bool(self.answers[specific].any(axis="columns").sum() > self._few)

    @cached_property
    def _from_a_list(self) -> set[str]:
        """The categories whose names are the organisation's words, as far as can be told, and no reporter's."""
        typed = {tag.key for tag in self.tags if tag.is_typed}
        one_offs = sum(
            len(tag.rows) == 1 and tag.key not in FORMS and tag.categories == (tag.key,) for tag in self.tags
        )
        enough = _STORIES_TO_SHARE * (2 if typed or one_offs >= _ONE_OFFS else 1)

        def stories(name: str) -> int:
            texts = self.reports[col.TEXT].iloc[np.flatnonzero(self._unmerged[name].fillna(False))]
            keys = text_keys(texts.head(100 * enough))
            return int(keys[keys != ""].nunique() + keys.eq("").sum())

        own = (name for name in self._unmerged.columns if name not in FORMS and name not in typed)
        return {name for name in own if not tells_something(self.written.get(name, name)) and stories(name) >= enough}
