"""Saving the user's choices for a brief. Each change starts from what is saved by then."""

from typing import Any

from safecity.workspace.briefs import saved_choices
from ui import controls, state


def save_cover(**changes: Any) -> None:
    """Change some fields of the cover of the brief that is on screen."""
    session = state.session()
    session.edit("cover", saved_choices(session).entries(**changes))


def choice(name: str, value: Any) -> controls.Slot[Any]:
    """Give one of the choices that hold for all of a dataset's briefs."""
    return controls.Slot(("brief", name), value, lambda new: state.session().edit("brief_choices", {name: new}))
