"""The requests that a brief can suggest, and to whom. None asks anything of those who are harassed."""

from typing import NamedTuple

from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.messages import Message, msg
from safecity.sharing.cover import CAMPUS, COUNCIL, POLICE, PUBLIC, TRANSPORT
from safecity.sharing.summary import NO_POLICE

ON_TRANSPORT = ("transport", "bus", "metro", "train", "train_or_metro")
_AT_STOPS, _IN_THE_DARK = ("station or stop", "station", "bus_stop"), ("poor_lighting", "dark")
_AT_SCHOOL = ("school", "college", "school_or_college", "teacher", "classmate")
_THE_POLICE, _OPERATORS = REQUESTS["patrols"].to, REQUESTS["transport"].to
_THE_COUNCIL, _THE_CAMPUS = msg("The council"), msg("The campus administration")


class Ask(NamedTuple):
    """A request, and when to suggest it."""

    to: Message
    action: Message
    audiences: tuple[str, ...]
    about: tuple[str, ...] = ()
    """The topics of the traits that support it."""
    is_general: bool = False
    """Whether its first audience may be asked it with no such support."""
    has_start: bool = True
    """Whether it names a place to start at."""


def _of_patterns(key: str, audiences: tuple[str, ...], *about: str, **flags: bool) -> dict[str, Ask]:
    """Take the words that the Patterns page has for the same request."""
    return {key: Ask(REQUESTS[key].to, REQUESTS[key].action, audiences, about, **flags)}


ASKS = {
    "patrols": Ask(_THE_POLICE, msg("Put foot patrols on streets and at stops."), (POLICE, PUBLIC), is_general=True),
    "complaints": Ask(
        _THE_POLICE,
        msg("Record every complaint of harassment, and tell the person who made it what happens next."),
        (POLICE, PUBLIC),
        (NO_POLICE, "turned_away"),
        is_general=True,
        has_start=False,
    ),
    "contact_officer": Ask(
        _THE_POLICE,
        msg("Name an officer to meet us in three months and say what has been done."),
        (POLICE,),
        is_general=True,
        has_start=False,
    ),
    "officers_aboard": Ask(
        _THE_POLICE, msg("Put officers on public transport and at its stops."), (POLICE,), (*ON_TRANSPORT, *_AT_STOPS)
    ),
    "riders": Ask(
        _THE_POLICE,
        msg("Watch for men who harass from two-wheelers, and follow up each number plate that is reported."),
        (POLICE, PUBLIC),
        ("two_wheeler",),
    ),
    "following": Ask(
        _THE_POLICE,
        msg("Act on the first complaint of being followed, before it gets worse."),
        (POLICE,),
        ("stalking",),
        has_start=False,
    ),
    **_of_patterns("groups", (POLICE, PUBLIC), "several"),
    **_of_patterns("guards", (POLICE, PUBLIC), "police or guard", has_start=False),
    **_of_patterns("transport", (TRANSPORT, PUBLIC), *ON_TRANSPORT, "nobody_helped", is_general=True, has_start=False),
    **_of_patterns("stations", (TRANSPORT, PUBLIC), *_AT_STOPS, is_general=True),
    **_of_patterns("drivers", (TRANSPORT, PUBLIC), "driver or conductor", "driver", "conductor", has_start=False),
    "crowding": Ask(
        _OPERATORS,
        msg("Run more vehicles at the most crowded hours, and have staff manage boarding."),
        (TRANSPORT,),
        ("crowd",),
    ),
    "carriages": Ask(
        _OPERATORS,
        msg("Keep men out of the carriages and seats that are reserved for women."),
        (TRANSPORT,),
        ("womens_carriage",),
        has_start=False,
    ),
    "lit_stops": Ask(_OPERATORS, msg("Light stops and platforms, and the paths to them."), (TRANSPORT,), _IN_THE_DARK),
    "published": Ask(
        _OPERATORS,
        msg("Publish every three months how many complaints of harassment were made, and what followed."),
        (TRANSPORT,),
        is_general=True,
        has_start=False,
    ),
    "walk": Ask(
        _THE_COUNCIL,
        msg("Walk the streets with us after dark, and agree on what to repair."),
        (COUNCIL,),
        is_general=True,
    ),
    **_of_patterns("lighting", (COUNCIL, PUBLIC), *_IN_THE_DARK, is_general=True),
    **_of_patterns("parks", (COUNCIL, PUBLIC), "park", "bush", "parking", "deserted"),
    **_of_patterns("markets", (COUNCIL, PUBLIC), "shops", "restaurant", "hotel"),
    **_of_patterns("homes", (COUNCIL, PUBLIC), "private place", "relative", has_start=False),
    "budget": Ask(
        _THE_COUNCIL,
        msg("Name an officer and a budget for preventing harassment in public places."),
        (COUNCIL,),
        is_general=True,
        has_start=False,
    ),
    **_of_patterns("schools", (CAMPUS, PUBLIC), *_AT_SCHOOL, is_general=True),
    "committee": Ask(
        _THE_CAMPUS,
        REQUESTS["work"].action,
        (CAMPUS,),
        ("teacher", "classmate", "told_nobody"),
        is_general=True,
        has_start=False,
    ),
    "lit_paths": Ask(
        _THE_CAMPUS,
        msg("Light the paths to gates, hostels and stops, and offer an escort after dark."),
        (CAMPUS,),
        _IN_THE_DARK,
        has_start=False,
    ),
    "stepping_in": Ask(
        _THE_CAMPUS,
        msg("Teach staff and students how to step in when they see harassment."),
        (CAMPUS,),
        ("nobody_helped",),
        is_general=True,
        has_start=False,
    ),
    **_of_patterns("work", (PUBLIC,), "work-related", has_start=False),
    "witnesses": Ask(
        msg("Everyone"),
        msg("If you see someone being harassed, ask whether they want help, and offer to be a witness."),
        (PUBLIC,),
        ("nobody_helped",),
        is_general=True,
        has_start=False,
    ),
    "confidential": Ask(
        msg("The police and those who run public places"),
        msg("Offer a confidential way to report harassment, make it known, and say what follows a report."),
        (PUBLIC,),
        is_general=True,
        has_start=False,
    ),
}
"""By the key that a saved request holds as its basis."""
