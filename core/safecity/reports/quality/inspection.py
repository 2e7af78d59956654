"""Turning what a check suspects into doubts, with the user's rulings, and setting aside what they condemn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.cities import FORMER_LABEL, city_once_labelled
from safecity.reports.quality.doubts import FALSE_POINTS, CheckName, Doubt, Suspicion, rows_of

Values = Mapping[str, Any]
"""Values by column. None stands for a missing value."""


class _Effect(NamedTuple):
    """What is written into a doubt's rows, by how it stands."""

    upheld: Values | None = None
    open: Values | None = None
    overruled: Values | None = None


# Until the user answers, a suspect point stays on the map as a neighbourhood, and a suspect time finds no peak hour.
_NO_POINT, _NO_TIME = dict.fromkeys([col.LATITUDE, col.LONGITUDE]), {col.TIME: None, col.DOUBTED_TIME: False}
_POINT = _Effect(_NO_POINT, {col.ONE_PLACE: False}, {col.ONE_PLACE: True})
_CLOCK = _Effect(_NO_TIME, {col.DOUBTED_TIME: True})
_STAMP = _CLOCK._replace(upheld={**_NO_TIME, col.DATE: None})
_EFFECTS = {
    CheckName.COPIES: _Effect({col.COUNTED: False}),
    CheckName.FALLBACK: _POINT._replace(upheld={**_NO_POINT, col.CITY: ""}),
    CheckName.CENTRE: _POINT,
    CheckName.STRAY: _POINT,
    CheckName.IMPOSSIBLE_DATES: _Effect({col.DATE: None}),
    CheckName.CAMPAIGN: _Effect({col.CAMPAIGN: True}),
    CheckName.BULK_STAMP: _STAMP,
    CheckName.TYPING_RUN: _STAMP,
    CheckName.MIDNIGHT: _CLOCK,
    CheckName.STORY_CLOCKS: _CLOCK,
    # They still count among a place's known times, or the hours that are left would seem fuller than they are.
    CheckName.LOST_PM: _CLOCK._replace(upheld={col.TIME: None, col.DOUBTED_TIME: True}),
}
"""A check whose effect differs from row to row writes it itself."""
_DOUBTS_ABOUT = {col.DOUBTED_TIME: col.TIME, col.ONE_PLACE: col.LATITUDE}


@dataclass(eq=False)
class Inspection:
    """A table, indexed by position, as the checks so far have left it, with their doubts."""

    table: pd.DataFrame
    rulings: Mapping[str, bool]
    """See `Edits.overruled`."""
    doubts: list[Doubt] = field(default_factory=list)

    def judge(self, check: CheckName, suspicions: Iterable[Suspicion]) -> list[Doubt]:
        """Note a check's suspicions as doubts, and give those that the file proves or the user confirms."""
        found = [self._with_ruling(check, each) for each in suspicions if len(each.rows)]
        self.doubts += found
        upheld = [each for each in found if each.upheld]
        effect = _EFFECTS.get(check, _Effect())
        self.write(rows_of(upheld), effect.upheld)
        self.write(rows_of(each for each in found if each.is_open), effect.open)
        self.write(rows_of(each for each in found if each.overruled), effect.overruled)
        return upheld

    def write(self, rows: "pd.Index[int]", values: Values | None) -> None:
        """Set some columns in some rows. A value that the user typed herself is neither changed nor doubted."""
        if rows.empty or not values:
            return
        table, changed = self.table, {}
        for name, value in values.items():
            chosen = table.index.isin(rows)
            mended = col.mended(_DOUBTS_ABOUT.get(name, name))
            if mended in table:
                chosen &= ~table[mended].to_numpy(bool)
            changed[name] = table[name].mask(chosen) if value is None else table[name].mask(chosen, value)
        self.table = table.assign(**changed)

    def _with_ruling(self, check: CheckName, suspicion: Suspicion) -> Doubt:
        subject, rows, rule, facts, minor, other_rules = suspicion
        # More reports may change which check suspects a point, and her word on the point must hold.
        keys = [f"{each}:{subject}" for each in (check, *(FALSE_POINTS if check in FALSE_POINTS else ()))]
        former = (key for key in self.rulings if key.startswith(f"{check}:{FORMER_LABEL}"))
        keys += [key for key in former if city_once_labelled(key.partition(":")[2], self.table) == subject]
        key = next((each for each in keys if each in self.rulings), keys[0])
        ruling = self.rulings.get(key, None if rule.proves else self.rulings.get(check))
        return Doubt(key, check, rows.sort_values(), facts, (rule, *other_rules), ruling, minor)
