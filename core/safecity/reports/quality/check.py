"""The base class of the data checks, and `Inspection`, which runs them and applies the user's rulings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.cities import FORMER_LABEL, city_once_labelled
from safecity.reports.quality.doubts import FALSE_POINTS, CheckName, Doubt, rows_of
from safecity.reports.quality.rules import Rule

Values = Mapping[str, Any]
"""Values by column. None stands for a missing value."""


@dataclass(frozen=True, eq=False)
class Suspicion:
    """Some rows that a check suspects. `Inspection` adds the user's ruling, which makes it a `Doubt`."""

    subject: str
    """The point, day or city that it is about."""
    rows: "pd.Index[int]"
    rule: Rule
    facts: Mapping[str, Any] = field(default_factory=dict)
    minor: bool = False
    other_rules: tuple[Rule, ...] = ()

    @classmethod
    def gathered(
        cls, subject: str, found: Mapping[Rule, "pd.Index[int]"], facts: Mapping[str, Any] | None = None
    ) -> "Suspicion":
        """Put together the rows of several rules, which all prove or all ask. The rule that found the most leads."""
        rule, *others = sorted(found, key=lambda each: -len(found[each]))
        rows = pd.Index(np.unique(np.concatenate([each.to_numpy(int) for each in found.values()])))
        return cls(subject, rows, rule, facts or {}, other_rules=tuple(each for each in others if len(found[each])))


class Check(ABC):
    """Looks for one fault in a table indexed by position. No method changes the table that it is given."""

    name: ClassVar[CheckName]
    if_upheld: ClassVar[Values] = {}
    """What is written into a doubt's rows once the file proves the fault, or the user confirms it."""
    if_open: ClassVar[Values] = {}
    """The same while she has not answered."""
    if_overruled: ClassVar[Values] = {}
    """The same once she has said that the reports are right."""

    @abstractmethod
    def find(self, table: pd.DataFrame) -> Iterable[Suspicion]:
        """Say which rows look faulty, and by which rule."""

    def act(self, table: pd.DataFrame, upheld: Sequence[Doubt]) -> pd.DataFrame:
        """Give the table with these faults set aside."""
        return with_values(table, rows_of(upheld), self.if_upheld)

    def mark(self, table: pd.DataFrame, kept: Sequence[Doubt]) -> pd.DataFrame:
        """Give the table with a note on the rows of open and overruled doubts, whose values stay as they are."""
        table = with_values(table, rows_of(each for each in kept if each.is_open), self.if_open)
        return with_values(table, rows_of(each for each in kept if each.overruled), self.if_overruled)


class PointCheck(Check):
    """A check of shared points. Until the user answers, a suspect point stays on the map as a neighbourhood."""

    if_upheld: ClassVar[Values] = {col.LATITUDE: None, col.LONGITUDE: None}
    if_open: ClassVar[Values] = {col.ONE_PLACE: False}
    if_overruled: ClassVar[Values] = {col.ONE_PLACE: True}


class ClockCheck(Check):
    """A check of clock times. Until the user answers, a suspect time is kept but is not used to find peak hours."""

    if_upheld: ClassVar[Values] = {col.TIME: None, col.DOUBTED_TIME: False}
    if_open: ClassVar[Values] = {col.DOUBTED_TIME: True}


def with_values(table: pd.DataFrame, rows: "pd.Index[int]", values: Values) -> pd.DataFrame:
    """Give a copy of a table with some columns set in some rows."""
    if rows.empty or not values:
        return table
    chosen = table.index.isin(rows)
    return table.assign(
        **{
            name: table[name].mask(chosen) if value is None else table[name].mask(chosen, value)
            for name, value in values.items()
        }
    )


def _with_mended_values(checked: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """Give back the values that the user typed herself, and clear them of any doubt."""
    doubts: dict[str, dict[str, Any]] = {col.TIME: {col.DOUBTED_TIME: False}, col.LATITUDE: {col.ONE_PLACE: None}}
    for name in col.mended.names(before):
        rows = before.index[before[col.mended(name)]]
        checked = with_values(checked, rows, {name: before[name], **doubts.get(name, {})})
    return checked


@dataclass(frozen=True, eq=False)
class Inspection:
    """A table as the checks so far have left it, with their doubts."""

    table: pd.DataFrame
    rulings: Mapping[str, bool]
    """See `Edits.overruled`."""
    doubts: tuple[Doubt, ...] = ()

    def after(self, check: Check) -> "Inspection":
        """Run one more check, which acts only on what the file proves or the user confirms."""
        found = [self._with_ruling(check.name, each) for each in check.find(self.table) if len(each.rows)]
        table = self.table
        if upheld := [doubt for doubt in found if doubt.upheld]:
            table = check.act(table, upheld)
        if kept := [doubt for doubt in found if not doubt.upheld]:
            table = check.mark(table, kept)
        table = _with_mended_values(table, self.table) if found else table
        return replace(self, table=table, doubts=(*self.doubts, *found))

    def holding(self, table: pd.DataFrame) -> "Inspection":
        """Go on with another table, after a step that is not a check has changed it."""
        return replace(self, table=table)

    def _with_ruling(self, check: CheckName, suspicion: Suspicion) -> Doubt:
        # More reports may change which check suspects a point, and her word on the point must hold.
        keys = [f"{each}:{suspicion.subject}" for each in (check, *(FALSE_POINTS if check in FALSE_POINTS else ()))]
        former = (key for key in self.rulings if key.startswith(f"{check}:{FORMER_LABEL}"))
        keys += [key for key in former if city_once_labelled(key.partition(":")[2], self.table) == suspicion.subject]
        key = next((each for each in keys if each in self.rulings), keys[0])
        ruling = self.rulings.get(key, None if suspicion.rule.proves else self.rulings.get(check))
        rules = (suspicion.rule, *suspicion.other_rules)
        return Doubt(key, check, suspicion.rows.sort_values(), suspicion.facts, rules, ruling, suspicion.minor)
