"""The controls that choose what goes into a brief. The preview follows each at once."""

from collections.abc import Callable, Collection
from typing import Any

from safecity.analysis.view import View
from safecity.reports import columns as col
from safecity.sharing.contents import CIRCUMSTANCES, FEWEST_PLACES, MOST_COLUMNS, MOST_PLACES, TIMES
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.gate import MINIMUM
from safecity.sharing.wording import Words
from ui import controls, state
from ui.components import text

_PARTS = {TIMES: "Times of day", CIRCUMSTANCES: "Circumstances: who, and in what type of place"}


def choose(disclosure: Disclosure, view: View, minimum: controls.Slot[int]) -> None:
    """Draw the choices, folded away."""
    is_open, fold = controls.fold("What goes in", controls.choice("contents"))
    if not is_open:
        return
    contents = disclosure.summary.contents

    def slot(name: str, stored: Callable[[Any], Any] = lambda value: value) -> controls.Slot[Any]:
        def save(value: Any) -> None:
            state.session().edit("brief_choices", {name: stored(value)})

        return controls.Slot(("brief", name), getattr(contents, name), save)

    def included(label: str, name: str, key: str) -> None:
        left_out: Collection[str] = getattr(contents, name)
        change = slot(name, lambda is_in: sorted({*left_out, key} - ({key} if is_in else set())))
        controls.toggle(text.literal(label), controls.Slot((name, key), key not in left_out, change.set), box=True)

    with fold:
        controls.slider("Places to list", FEWEST_PLACES, MOST_PLACES, slot("places"))
        for key, label in _PARTS.items():
            included(label, "without_parts", key)
        for key, figure in disclosure.findings.items():
            included(Words(disclosure.summary).finding(figure), "without_findings", key)
        controls.several(
            "Leave out these categories", view.categories, slot("without_categories"), view.categories.label
        )
        if headers := col.extra.names(view.table):
            hint = "Their headers and commonest answers are printed as they stand."
            controls.several("Chart your own columns", headers, slot("columns"), max_selections=MOST_COLUMNS, help=hint)
        hint = "Predicted counts are hatched and starred. Without them, only tags and your corrections count."
        controls.toggle("Use the model's predictions", slot("predictions"), help=hint)
        hint = "Readers take a fall for success, when it may only mean that your outreach has moved."
        controls.toggle("Say where reports rose or fell", slot("trends"), help=hint)
        controls.number("Smallest count that may be shown", MINIMUM, 1000, minimum)
