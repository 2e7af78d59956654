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
_ANOTHER = msg("Add another finding")


def choose_audience() -> None:
    """Draw the choice of audience, from which the findings and requests follow."""
    slot = saving.choice("audience", saved_choices(state.session()).cover.audience)
    controls.buttons(msg("Whom is it for?"), _AUDIENCES, slot, _AUDIENCES.__getitem__)


def choose(made: MadeBrief) -> None:
    """Draw the findings to tick, most useful first. The less useful ones wait in a list."""
    words, cover = made.brief.words, made.choices.cover
    if not (offered := {each.key: each for each in words.picks.offered_findings}):
        return
    picked = [each.key for each in words.picks.findings]
    text.heading(msg("What it says"))
    text.small(msg("Tick three to five findings."))
    for key in [key for at, key in enumerate(offered) if at < _IN_SIGHT or key in picked]:
        slot = controls.Slot(("finding", cover.audience, key), key in picked, partial(_pick, key))
        controls.toggle(words.claim(offered.pop(key)), slot, box=True)

    def the_others() -> None:
        claims = {key: words.claim(each) for key, each in offered.items()}
        more = controls.Slot[str | None]("another finding", None, lambda key: _pick(key, True) if key else None)
        controls.select(_ANOTHER, claims, more, claims.__getitem__, optional=True, label_visibility="collapsed")

    if offered:
        controls.folded(_ANOTHER, the_others)


def _pick(key: str, is_in: bool) -> str | None:
    others = [each.key for each in make_brief(state.session()).brief.words.picks.findings if each.key != key]
    if is_in and len(others) >= MOST_FINDINGS:
        return sentences(TOO_MANY_FINDINGS, msg("Untick one first."))
    saving.save_cover(findings=(*others, *[key] * is_in))
    return None
