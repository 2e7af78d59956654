"""The controls that choose what is counted in a brief. The preview follows each at once."""

from typing import Any

from safecity.analysis.view import View
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.sharing.choices import Choices
from safecity.sharing.contents import CIRCUMSTANCES, COMPARISONS, FEWEST_PLACES, MOST_COLUMNS, MOST_PLACES, TIMES
from safecity.sharing.summary import MINIMUM
from ui import controls
from ui.brief import saving

_PARTS = {
    TIMES: msg("Times and days"),
    CIRCUMSTANCES: msg("Who did it, and in what type of place"),
    COMPARISONS: msg("Findings that compare places or categories"),
}


def choose(choices: Choices, view: View) -> None:
    """Draw the choices, folded away."""
    is_open, fold = controls.fold(msg("What goes in"), controls.choice("contents"))
    if not is_open:
        return
    contents = choices.contents

    def slot(name: str) -> controls.Slot[Any]:
        return saving.choice(name, getattr(contents, name))

    def included(part: str) -> controls.Slot[bool]:
        others = [each for each in contents.without_parts if each != part]
        save = slot("without_parts").set
        return controls.Slot(
            ("part", part), part not in contents.without_parts, lambda is_in: save(others + [part] * (not is_in))
        )

    with fold:
        controls.slider(msg("Places to list"), FEWEST_PLACES, MOST_PLACES, slot("places"))
        for part, label in _PARTS.items():
            controls.toggle(label, included(part), box=True)
        controls.several(
            msg("Leave out these categories"), view.categories, slot("without_categories"), view.categories.label
        )
        if headers := col.extra.names(view.table):
            controls.several(msg("Chart your own columns"), headers, slot("columns"), max_selections=MOST_COLUMNS)
        hint = msg("If this is off, only tags, searches and your corrections count.")
        controls.toggle(msg("Use what the app reads in the stories"), slot("predictions"), help=hint)
        hint = msg("Readers may see a fall as success, when people only stopped reporting.")
        controls.toggle(msg("Offer findings on where reports rose or fell"), slot("trends"), help=hint)
        controls.number(
            msg("Fewest people behind anything mentioned"), MINIMUM, 1000, saving.choice("minimum", choices.minimum)
        )
