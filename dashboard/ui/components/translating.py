"""Adding or mending a language in a spreadsheet."""

from collections.abc import Callable

import streamlit as st

from safecity.messages import Message, msg
from safecity.translations import offered
from safecity.workspace.own_languages import how_much, language_spreadsheet, load_language
from ui import controls, state, translation
from ui.components import outputs, text

TITLE = msg("Add or mend a language")
_IN_SIDEBAR = "app"
_MOST_PROBLEMS = 20


def in_sidebar() -> None:
    """Draw the panel under the app's language, folded away. It needs no passphrase."""
    session = state.session()
    is_open, fold = controls.fold(TITLE, controls.choice("translating", every_dataset=True))

    def speak(code: str) -> None:
        # What a new language lacks is shown in English, which would strand a reader of any other.
        if session.language == "en":
            session.speak(code)

    if is_open:
        with fold:
            panel(_IN_SIDEBAR, session.language, speak)


def panel(where: str, in_use: str, use: Callable[[str], object], stored: Callable[[str], bytes] | None = None) -> None:
    """Draw the steps, starting from the language `in_use`. A language that she loads is handed to `use`.

    `where` tells one panel from another. `stored` gives a language's .po file that is kept with the dataset.
    """
    languages = state.session().languages
    reader = translation.language()
    names = offered.every_language(reader)
    names |= {code: offered.own_name(code) for code in languages.own_codes() if code not in names}
    chosen = controls.choice(("language to mend", where), in_use, every_dataset=True)
    outcome = controls.choice("language loaded", (), every_dataset=True)

    def load(content: bytes, name: str) -> None:
        outcome.set(())
        code, problems = load_language(languages, content, name)
        outcome.set((how_much(languages.language(code)), *problems))
        chosen.set(code)
        if code in languages.brief_codes():
            use(code)

    def changed(code: str, said: Message) -> Message:
        outcome.set(())
        chosen.set(code)
        if state.session().language not in languages.app_codes():
            state.session().speak("en")
        return said

    def remove() -> Message:
        languages.save(code, b"")
        return changed(code, msg("Your changes to this language are removed."))

    def take_back() -> Message:
        languages.take_back(code)
        return changed(code, msg("Your last change to this language is undone."))

    text.small(
        msg("Download the spreadsheet, fill in the yellow column, and load it here. The brief's rows come first.")
    )
    if code := controls.select(msg("Language to translate into"), names, chosen, names.__getitem__, optional=True):
        outputs.download(
            msg("Download the spreadsheet"),
            lambda: language_spreadsheet(languages, code, reader, stored(code) if stored else b""),
            f"safecity-{where}-{code}.xlsx",
        )
    controls.file(
        msg("Load a translation"), load, every_dataset=where == _IN_SIDEBAR, type=["xlsx", "ods", "csv", "po"]
    )
    if outcome.value:
        summary, *problems = outcome.value
        text.notice(summary)
        for problem in problems[:_MOST_PROBLEMS]:
            text.notice(problem, "problem")
        if more := len(problems[_MOST_PROBLEMS:]):
            text.small(msg("More rows with a problem: {number}.", number=more))
    with st.container(horizontal=True):
        if code and languages.own(code):
            controls.action(msg("Remove my translations"), remove, where, code)
        if code and languages.can_take_back(code):
            controls.action(msg("Undo the last change"), take_back, where, code)
