"""Choosing whom a brief is for, and the findings that it leads with."""

from functools import partial

from safecity.sharing.cover import CAMPUS, COUNCIL, MOST_FINDINGS, POLICE, PUBLIC, TRANSPORT
from safecity.sharing.public.picking import offered_findings
from safecity.sharing.public.wording import Words
from safecity.workspace.briefs import Made, make_brief, saved_choices
from ui import controls, state
from ui.brief import saving
from ui.components import text

_AUDIENCES = {POLICE: "Police", TRANSPORT: "Transport", COUNCIL: "Council", CAMPUS: "Campus", PUBLIC: "The public"}
_IN_SIGHT = 8


def choose_audience() -> None:
    """Draw the choice of audience, from which the findings and requests follow."""
    slot = saving.choice("audience", saved_choices(state.session()).cover.audience)
    controls.buttons("Whom is it for?", _AUDIENCES, slot, _AUDIENCES.__getitem__)


def choose(made: Made) -> None:
    """Draw the findings to tick, most useful first. The less useful ones wait in a list."""
    summary, cover = made.disclosure.summary, made.choices.cover
    if not (offered := offered_findings(summary, cover.audience)):
        return
    words, picked = Words(summary), [each.key for each in made.brief.words.picked]
    claims = {each.key: words.said(each).claim for each in offered}
    text.heading("What it says")
    text.small("Each of these is true of your reports. Tick three to five.")
    in_sight = [key for at, key in enumerate(claims) if at < _IN_SIGHT or key in picked]
    for key in in_sight:
        slot = controls.Slot(("finding", cover.audience, key), key in picked, partial(_pick, key))
        controls.toggle(claims[key], slot, box=True, wrap=True)
    if others := [key for key in claims if key not in in_sight]:
        more = controls.Slot[str | None]("another finding", None, lambda key: _pick(key, True) if key else None)
        label, hint = "Add another finding", "Choose, or type a word to look for"
        controls.select(label, others, more, claims.__getitem__, optional=True, placeholder=hint)


def _pick(key: str, is_in: bool) -> str | None:
    others = [each.key for each in make_brief(state.session()).brief.words.picked if each.key != key]
    if is_in and len(others) >= MOST_FINDINGS:
        return "The first page has room for five findings. Untick one first."
    saving.save_cover(findings=(*others, *[key] * is_in))
    return None
