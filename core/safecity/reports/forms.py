"""The forms of harassment: their public names, labels, colours and spellings in other tools."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Form:
    name: str
    label: str
    colour: str
    spelling: str
    """A pattern for the ways that a source's tag names this form."""
    seeds: tuple[str, ...]
    """Words from which to start exploring the form's vocabulary."""
    meaning: str = ""
    """In everyday words, where the label may not be."""


# Colours come from the Okabe-Ito and Paul Tol palettes, both made for colour-blind readers.
FORMS = {
    form.name: form
    for form in (
        Form(
            "commenting",
            "Commenting",
            "#0072B2",
            r"comment|remarks?\b|verbal",
            ("comments", "vulgar", "teasing"),
            "sexual remarks",
        ),
        Form(
            "ogling",
            "Ogling",
            "#E69F00",
            r"ogl|star(e[ds]?|r?ing)\b|leer|facial expression",
            ("staring", "ogling", "looks"),
            "staring or leering",
        ),
        Form("groping", "Groping", "#009E73", r"grop|touch", ("touched", "groped", "grabbed"), "unwanted touching"),
        Form(
            "catcalling", "Catcalling", "#56B4E9", r"cat.?call|whistl", ("whistling", "catcalls"), "whistles or calls"
        ),
        Form(
            "sexual_invites",
            "Sexual invites",
            "#CC79A7",
            r"sexual ?invit|proposition",
            ("invites", "asked"),
            "asking for sex",
        ),
        Form(
            "stalking",
            "Stalking",
            "#D55E00",
            r"stalk|(?<!the )follow(ed|ing)\b(?!.up)",
            ("followed", "stalking"),
            "following you",
        ),
        Form(
            "taking_pictures",
            "Taking pictures",
            "#999933",
            r"pictures?\b|photo|film(ed|ing)|upskirt",
            ("pictures", "phone"),
        ),
        Form(
            "indecent_exposure",
            "Indecent exposure",
            "#AA4499",
            r"expos|flash(ing|er|ed)|masturbat",
            ("masturbating", "pants"),
            "showing private parts",
        ),
        Form(
            "sexual_assault",
            "Sexual assault",
            "#882255",
            r"(?<!threat of )raped?\b(?! (threat|joke))|sexual(ly)? ?assault",
            ("raped", "forced"),
        ),
        Form("robbery", "Robbery", "#6655CC", r"robbe[rd]|snatch|(?<!identity )theft|mugg", ("snatched", "bag")),
        Form(
            "poor_lighting",
            "Poor lighting (a condition)",
            "#888888",
            r"(?<!good )(?<!street )(?<!traffic )(street ?)?light(ing|s)\b|street ?light$|unlit|(poor|bad|dim)ly.lit",
            ("dark",),
        ),
    )
}
PAPER_FORMS = ("commenting", "ogling", "groping")
# "Non-verbal" and "no touching" name no form, though "no street lighting" does.
_NOT_DENIED = r"(?:(?<!\bno )(?<!\bnon[- ])(?<!\bnot )(?<!\bwithout )|(?=(?:street ?)?light))"


def form_in_words(form: str) -> str:
    """As it stands within a sentence.

    >>> form_in_words("poor_lighting")
    'poor lighting'
    """
    return FORMS[form].label.partition(" (")[0].lower()


def forms_in_tag(tag: str) -> list[str]:
    """The forms that one of a source's tags names.

    >>> forms_in_tag("Commenting/Sexual Invites")
    ['commenting', 'sexual_invites']
    >>> forms_in_tag("Others")
    []
    """
    words = tag.casefold().replace("_", " ")
    return [form.name for form in FORMS.values() if re.search(rf"{_NOT_DENIED}\b(?:{form.spelling})", words)]
