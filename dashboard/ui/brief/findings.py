"""Choosing whom a brief is for, and the findings that it leads with."""

from functools import partial

from safecity.analysis.patterns.asks import CAMPUS, COUNCIL, POLICE, PUBLIC, TRANSPORT
from safecity.messages import msg, msg_as
from safecity.phrases import sentences
from safecity.sharing.cover import MOST_FINDINGS, TOO_MANY_FINDINGS
from safecity.workspace.briefs import MadeBrief, make_brief, saved_choices
from ui import controls, state
from ui.brief import saving
from ui.components import text

_AUDIENCES = {
    POLICE: msg_as("whom a brief is for", "Police"),
    TRANSPORT: msg_as("whom a brief is for", "Transport"),
    COUNCIL: msg_as("whom a brief is for", "Council"),
    CAMPUS: msg_as("whom a brief is for", "Campus"),
    PUBLIC: msg_as("whom a brief is for", "The public"),
}
_IN_SIGHT = 8


def choose_audience() -> None:
    """Draw the choice of audience, from which the findings and requests follow."""
    slot = saving.choice("audience", saved_choices(state.session()).cover.audience)
    controls.buttons(msg("Whom is it for?"), _AUDIENCES, slot, _AUDIENCES.__getitem__)


def choose(made: MadeBrief) -> None:
    """Draw the findings to tick, most useful first. The less useful ones wait in a list."""
    words, cover = made.brief.words, made.choices.cover
    if not (claims := {each.key: words.claim(each) for each in words.picks.offered_findings}):
        return
    picked = [each.key for each in words.picks.findings]
    text.heading(msg("What it says"))
    text.small(msg("Tick three to five findings."))
    in_sight = [key for at, key in enumerate(claims) if at < _IN_SIGHT or key in picked]
    for key in in_sight:
        slot = controls.Slot(("finding", cover.audience, key), key in picked, partial(_pick, key))
        controls.toggle(claims[key], slot, box=True)
    if others := [key for key in claims if key not in in_sight]:
        more = controls.Slot[str | None]("another finding", None, lambda key: _pick(key, True) if key else None)
        controls.select(msg("Add another finding"), others, more, claims.__getitem__, optional=True)


def _pick(key: str, is_in: bool) -> str | None:
    others = [each.key for each in make_brief(state.session()).brief.words.picks.findings if each.key != key]
    if is_in and len(others) >= MOST_FINDINGS:
        return sentences(TOO_MANY_FINDINGS, msg("Untick one first."))
    saving.save_cover(findings=(*others, *[key] * is_in))
    return None
