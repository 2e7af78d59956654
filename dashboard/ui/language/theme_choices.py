"""Which themes the user is looking at, which the Themes and Map pages share."""

from safecity.analysis.language.theme_wording import as_selection
from safecity.analysis.view import View
from safecity.messages import msg
from safecity.workspace.results.language import named_themes
from ui import controls, failures, state
from ui.components import filters


def category() -> controls.Slot[str | None]:
    """Give her choice of stories to find themes in: a category's, or with None all."""
    return controls.choice("themes in")


def count(within: str | None) -> controls.Slot[int | None]:
    """Give her choice of how many themes; None for the usual number."""
    return controls.choice(("theme count", within))


def theme_filter(view: View) -> None:
    """Draw a way to narrow the reports to one of the themes on the Themes page. They are found only when asked for."""
    is_open, popover = controls.popover(msg("Filter by theme"))
    if not is_open.value:
        return
    with popover, failures.explained():
        within = category().value if category().value in view.categories else None
        themes = state.get(named_themes, category=within, count=count(within).value)

        def choose(at: int | None) -> None:
            if at is not None:
                filters.focus_on(as_selection(themes[at].title), view.table.loc[themes[at].rows], "themes")
            is_open.set(False)

        controls.select(
            msg("Theme"),
            range(len(themes)),
            controls.Slot("theme", None, choose),
            lambda at: themes[at].title,
            optional=True,
            placeholder=msg("All themes"),
            width=320,
        )
