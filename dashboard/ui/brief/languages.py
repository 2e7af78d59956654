"""Choosing the brief's language, and adding or mending one."""

from functools import partial

from safecity.messages import msg
from safecity.sharing.choices import language_codes, stored_catalogue
from safecity.translations.offered import own_name
from safecity.workspace.briefs import saved_choices
from ui import controls, state
from ui.brief import saving
from ui.components import text, translating


def choose() -> None:
    """Draw the choice. Until she makes it, the brief is in the app's language."""
    session = state.session()
    language = saved_choices(session).language
    slot = saving.choice("language", language.code)
    controls.select(
        msg("Language of the brief"), language_codes(session.edits, session.languages), slot, own_name, width=180
    )
    opened, panel = controls.popover(translating.TITLE)
    if opened.value:
        with panel:
            translating.panel("brief", language.code, slot.set, partial(stored_catalogue, session.edits))
    if language.is_model_translated:
        text.small(msg("A language model made this translation. Have a speaker read the brief."))
