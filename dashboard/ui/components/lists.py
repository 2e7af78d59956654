"""Lists to pick from. Streamlit's own tables are canvases, which neither wrap on a phone nor read aloud."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from safecity.messages import msg
from safecity.reports import columns as col
from ui import controls, events
from ui.components.custom import component
from ui.translation import language

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
_TITLE_CHARACTERS = 300


class Item(NamedTuple):
    """One row of a list."""

    title: str
    detail: str = ""
    figure: str = ""


def pick_list(
    label: str, items: Mapping[K, Item], selected: K | None, on_pick: Callable[[K], Any], height: int
) -> None:
    """Draw a list whose selection the caller keeps. `label` names it, for screen readers and among a page's lists."""
    by_name = {str(each): each for each in items}
    key = hashlib.sha256(label.encode()).hexdigest()

    def picked(name: str) -> None:
        if name in by_name:
            on_pick(by_name[name])

    spoken = language()
    rows = [[str(each), spoken(item.title)[:_TITLE_CHARACTERS], *map(spoken, item[1:])] for each, item in items.items()]
    data = {"label": spoken(label), "items": rows, "selected": str(selected), "height": height}
    component("list", '<div role="radiogroup"></div>')(key=key, data=data, on_pick_change=lambda: None)
    events.listen(key, picked, is_action=True, read=lambda value: value.get("pick"))


def choose(label: str, items: Mapping[K, Item], height: int, about: Hashable = "") -> K:
    """Draw a list, and give the item last picked for as long as it is listed; else the first."""
    slot = controls.choice(("picked", label, about))
    picked = next((each for each in items if each == slot.value), next(iter(items)))
    pick_list(label, items, picked, slot.set, height)
    return picked


def records(rows: pd.DataFrame) -> list[dict[str, Any]]:
    """Give some rows as dictionaries. On a view's many columns, `to_dict` takes several times as long."""
    names = rows.columns.tolist()
    return [dict(zip(names, row, strict=True)) for row in rows.to_numpy(object)]


def paged(items: Sequence[T], size: int, name: Hashable) -> Sequence[T]:
    """Draw the choice of page where some items fill several, and give those on the open one."""
    start = size * (_choose_page(len(items), size, controls.choice(("page", name), 1)) - 1)
    return items[start : start + size]


def _choose_page(items: int, size: int, slot: controls.Slot[int]) -> int:
    pages = -(-items // size)
    return controls.number(msg("Page (of {pages})", pages=pages), 1, pages, slot, width=130) if pages > 1 else 1


class Cursor:
    """The user's place in a long list of reports. When her report leaves the list, she stands on the one after it."""

    def __init__(self, label: str, rows: pd.DataFrame, about: Hashable = "", size: int = 100) -> None:
        self._label, self._rows, self._size = label, rows, size
        self._slot = controls.choice(("cursor", label, about), ("", 0))
        report, at = self._slot.value
        still_at = np.flatnonzero(rows[col.ID] == report)
        self.at = int(still_at[0]) if len(still_at) else min(at, len(rows) - 1)
        self._move(self.at)

    def _move(self, at: int) -> None:
        self._slot.set((self._rows[col.ID].iloc[at], at))

    @property
    def position(self) -> int:
        """Her report's position in the view."""
        return int(col.positions(self._rows)[self.at])

    @property
    def page(self) -> pd.DataFrame:
        """The reports on her page of the list."""
        return self._rows.iloc[self.at - self.at % self._size :][: self._size]

    def draw(self, item: Callable[[Mapping[Any, Any]], Item], height: int) -> None:
        """Draw her page of the list."""
        rows = dict(enumerate(records(self.page), self.at - self.at % self._size))
        places = {row[col.ID]: at for at, row in rows.items()}
        items = {row[col.ID]: item(row) for row in rows.values()}
        pick_list(self._label, items, rows[self.at][col.ID], lambda report: self._move(places[report]), height)

    def choose_page(self) -> None:
        """Draw the choice of page, where there are several."""
        page = self.at // self._size + 1
        size = self._size
        slot = controls.Slot(("page", self._label), page, lambda chosen: self._move((chosen - 1) * size))
        _choose_page(len(self._rows), size, slot)

    def next_button(self, words: str) -> None:
        """Draw a button that moves on by one report, over the end of a page too."""
        controls.action(words, lambda: self._move(self.at + 1), self._label, disabled=self.at == len(self._rows) - 1)
