"""The activist's guide. The Guide page draws it in her language, and `docs/activists.md` is made from it.

Pages and buttons are named by their own messages, so that a translation cannot call them anything else.
After a change, renew the document: python -m safecity.guide > docs/activists.md
"""

import sys
from dataclasses import dataclass

from safecity.messages import Language, Message, msg
from safecity.phrases import in_quotes


@dataclass(frozen=True)
class Picture:
    """A screenshot of the invented sample."""

    asset: str
    description: Message


@dataclass(frozen=True)
class GuideStep:
    """One part of the guide."""

    title: Message
    paragraphs: tuple[Message, ...]
    picture: Picture | None = None


_YOUR_DATA = in_quotes(msg("Your data"))
_STORIES = in_quotes(msg("Stories"))

TITLE = msg("Guide")
OPENING = msg("From your spreadsheet to a brief that you can hand over. The pictures show invented reports.")
STEPS = (
    GuideStep(
        msg("Open the app"),
        (
            msg(
                "Open SafeCity Explorer from its icon. It appears in your browser, but runs on your own computer and "
                "needs no internet. It starts with invented reports, so you can try every page."
            ),
            msg(
                "Choose your language in the sidebar. {page} shows what to do next. When you have finished, press "
                "{button}.",
                page=in_quotes(msg("Home")),
                button=in_quotes(msg("Quit")),
            ),
        ),
    ),
    GuideStep(
        msg("Load your reports"),
        (
            msg(
                "Open {page} and drop your file there, as it is. If you have no spreadsheet, start on {other_page}.",
                page=_YOUR_DATA,
                other_page=in_quotes(msg("Collect reports")),
            ),
            msg(
                "Check how the app understood the file, answer any questions, and press {button}. If a "
                "column or the hours are wrong, open {section}.",
                button=in_quotes(msg("Yes, that is right")),
                section=in_quotes(msg("Change how it is read")),
            ),
        ),
        Picture("guide/file.png", msg("A loaded file, with three of its reports")),
    ),
    GuideStep(
        msg("Keep your work"),
        (
            msg(
                "Press {button}. Until you do, your work is lost when you close the tab.",
                button=in_quotes(msg("Keep on this computer")),
            ),
            msg(
                "Choose a passphrase, and print the recovery key. If you lose both, no one can open your work. Then "
                "plug in a USB stick and choose it under {tab}, in case the computer is lost or broken.",
                tab=in_quotes(msg("Backups")),
            ),
        ),
    ),
    GuideStep(
        msg("Find the places and their hours"),
        (
            msg(
                "{page} lists the places with reports on the most days. Choose one to see its hours and its stories. "
                "While you have internet, press {button} once.",
                page=in_quotes(msg("Map")),
                button=in_quotes(msg("Get streets for this city")),
            ),
            msg(
                "{page} shows who, where and when, and what to ask for. {other_page} groups similar stories.",
                page=in_quotes(msg("Patterns")),
                other_page=in_quotes(msg("Themes")),
            ),
            msg("Counts are of reports, not of all that happened. Few reports do not make a place safe."),
        ),
        Picture("guide/map.png", msg("The map, beside the list of places")),
    ),
    GuideStep(
        msg("Check the categories"),
        (
            msg(
                "Where a report has no tag, a computer model predicts its categories from the story. It makes "
                "mistakes, so its predictions are always marked. For stories that are not in English, they count only "
                "once the model has agreed with your own tags."
            ),
            msg(
                "To correct it, open {page} and switch on {switch}. Tick what each story describes, and press "
                "{button}.",
                page=_STORIES,
                switch=in_quotes(msg("Review queue")),
                button=in_quotes(msg("Save my answer")),
            ),
        ),
    ),
    GuideStep(
        msg("Hand over the brief"),
        (
            msg(
                "Only the brief is made for sharing. It holds no story or exact point, and its counts are blurred so "
                "that no one stands out. Keep the other pages, and what you export from them, private."
            ),
            msg(
                "Open {page}. Say whom it is for, choose its language, and tick three to five findings. If it asks "
                "which typed words may be printed, leave out any that point to a person or a home.",
                page=in_quotes(msg("Brief")),
            ),
            msg(
                "Read the preview, and press {button}. Print it, or take the Word file or the picture for a phone.",
                button=in_quotes(msg("Finish, to print or save")),
            ),
            msg(
                "After the meeting, record what you were promised on {page}.",
                page=in_quotes(msg("Follow-up")),
            ),
        ),
        Picture("guide/brief.png", msg("The choices for a brief, beside its preview")),
    ),
    GuideStep(
        msg("Next month"),
        (
            msg(
                "Unlock the app, and load the newer file on {page}. See which reports are new, changed or withdrawn, "
                "and press {button}. No report is doubled, and your corrections stay.",
                page=_YOUR_DATA,
                button=in_quotes(msg("Update the dataset")),
            ),
        ),
    ),
    GuideStep(
        msg("If you make a mistake"),
        (
            msg(
                "The wrong file: press {button} on {page}, within 30 days.",
                button=in_quotes(msg("Undo this update")),
                page=_YOUR_DATA,
            ),
            msg(
                "A wrong tick: open the report on {page}, and press {button}.",
                page=_STORIES,
                button=in_quotes(msg("Undo my correction")),
            ),
            msg(
                "A deleted dataset, or a new computer: open {page}, then {tab}, and restore a backup.",
                page=_YOUR_DATA,
                tab=in_quotes(msg("Backups")),
            ),
            msg(
                "If a survivor asks you to remove her report, find it on {page} and open {section}. Erasing cannot be "
                "undone. Remove it from your own spreadsheet too.",
                page=_STORIES,
                section=in_quotes(msg("Change, leave out or erase this report")),
            ),
        ),
    ),
)


def as_markdown() -> str:
    """Write the guide in English, as `docs/activists.md` has it, with the names of pages and buttons in bold."""
    say = Language(translations={("", "“{words}”"): ("**{words}**",)})
    parts = ["<!-- Made from core/safecity/guide.py. Change it there. -->", f"# {TITLE}", OPENING]
    for number, step in enumerate(STEPS, 1):
        parts += [f"## {number}. {step.title}", *map(say, step.paragraphs)]
        if step.picture:
            parts.append(f"![{step.picture.description}](../assets/{step.picture.asset})")
    parts.append("The app has this guide in each language. The rest is in [the manual](../README.md#documentation).")
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(as_markdown().encode())
