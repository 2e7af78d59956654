"""The requests that Patterns and the brief suggest, and to whom. None asks anything of those who are harassed."""

from typing import NamedTuple

from safecity.messages import NOTHING, Message, msg

POLICE, TRANSPORT, COUNCIL, CAMPUS, PUBLIC = AUDIENCES = ("police", "transport", "council", "campus", "public")
ON_TRANSPORT = ("transport", "bus", "metro", "train", "train_or_metro")
_AT_STOPS = ("station or stop", "station", "bus_stop")
_IN_THE_DARK = ("poor_lighting", "dark")
_THE_POLICE = msg("The police")
_OPERATORS = msg("Transport operators")
_THE_COUNCIL = msg("The council")
_THE_CAMPUS = msg("The campus administration")
_COMMITTEE = msg("Set up a complaints committee with an outside member, and protect those who use it.")


class Ask(NamedTuple):
    """A request, and when to suggest it."""

    to: Message
    action: Message
    audiences: tuple[str, ...]
    about: tuple[str, ...] = ()
    """The circumstances' classes, situations and built-in categories that support it."""
    because: Message = NOTHING
    """What the reports that support it tell of. Patterns offers only the requests that have this."""
    is_general: bool = False
    """Whether its first audience may be asked it with no support."""
    has_start: bool = False
    """Whether a brief names a place to start at."""


ASKS = {
    "patrols": Ask(
        _THE_POLICE,
        msg("Put foot patrols on streets and at stops."),
        (POLICE, PUBLIC),
        because=msg("in a street, at a stop or in another open place"),
        is_general=True,
        has_start=True,
    ),
    "complaints": Ask(
        _THE_POLICE,
        msg("Record every complaint of harassment, and tell the person who made it what happens next."),
        (POLICE, PUBLIC),
        ("no_police", "turned_away"),
        is_general=True,
    ),
    "contact_officer": Ask(
        _THE_POLICE,
        msg("Name an officer to meet us in three months and say what has been done."),
        (POLICE,),
        is_general=True,
    ),
    "officers_aboard": Ask(
        _THE_POLICE,
        msg("Put officers on public transport and at its stops."),
        (POLICE,),
        (*ON_TRANSPORT, *_AT_STOPS),
        has_start=True,
    ),
    "riders": Ask(
        _THE_POLICE,
        msg("Watch for men who harass from two-wheelers, and follow up each number plate that is reported."),
        (POLICE, PUBLIC),
        ("two_wheeler",),
        has_start=True,
    ),
    "following": Ask(
        _THE_POLICE,
        msg("Act on the first complaint of being followed, before it gets worse."),
        (POLICE,),
        ("stalking",),
    ),
    "groups": Ask(
        msg("The police and ward officers"),
        msg("Visit the corners where groups gather, and act on complaints there."),
        (POLICE, PUBLIC),
        ("several",),
        msg("by a group, outdoors"),
        has_start=True,
    ),
    "guards": Ask(
        msg("Police chiefs and security firms"),
        msg("Provide an independent route for complaints about officers and guards, and train them."),
        (POLICE, PUBLIC),
        ("police or guard",),
        msg("by a police officer or guard"),
    ),
    "transport": Ask(
        _OPERATORS,
        msg("Train crews to step in and record complaints, and show a helpline in every vehicle."),
        (TRANSPORT, PUBLIC),
        (*ON_TRANSPORT, "nobody_helped"),
        msg("on public transport"),
        is_general=True,
    ),
    "stations": Ask(
        msg("Station and stop managers"),
        msg("Post trained staff and a help point on platforms, bridges and exits."),
        (TRANSPORT, PUBLIC),
        _AT_STOPS,
        msg("at a station or stop"),
        is_general=True,
        has_start=True,
    ),
    "drivers": Ask(
        msg("Transport licensing authorities"),
        msg("Require training and visible identification for drivers and conductors, and follow up each complaint."),
        (TRANSPORT, PUBLIC),
        ("driver or conductor", "driver", "conductor"),
        msg("by a driver or conductor"),
    ),
    "crowding": Ask(
        _OPERATORS,
        msg("Run more vehicles at the most crowded hours, and have staff manage boarding."),
        (TRANSPORT,),
        ("crowd",),
        has_start=True,
    ),
    "carriages": Ask(
        _OPERATORS,
        msg("Keep men out of the carriages and seats that are reserved for women."),
        (TRANSPORT,),
        ("womens_carriage",),
    ),
    "lit_stops": Ask(
        _OPERATORS, msg("Light stops and platforms, and the paths to them."), (TRANSPORT,), _IN_THE_DARK, has_start=True
    ),
    "published": Ask(
        _OPERATORS,
        msg("Publish every three months how many complaints of harassment were made, and what followed."),
        (TRANSPORT,),
        is_general=True,
    ),
    "walk": Ask(
        _THE_COUNCIL,
        msg("Walk the streets with us after dark, and agree on what to repair."),
        (COUNCIL,),
        is_general=True,
        has_start=True,
    ),
    "lighting": Ask(
        msg("The city's lighting department"),
        msg("Inspect the streets after dark, and repair or add lights."),
        (COUNCIL, PUBLIC),
        _IN_THE_DARK,
        msg("Poor lighting"),
        is_general=True,
        has_start=True,
    ),
    "parks": Ask(
        msg("Those who run parks and open ground"),
        msg("Keep paths lit and in clear view, and post attendants."),
        (COUNCIL, PUBLIC),
        ("park", "bush", "parking", "deserted"),
        msg("in parks, open ground or car parks"),
        has_start=True,
    ),
    "markets": Ask(
        msg("Market associations and venue owners"),
        msg("Train shop and security staff to step in, and name a place where people can get help."),
        (COUNCIL, PUBLIC),
        ("shops", "restaurant", "hotel"),
        msg("at shops, markets, restaurants or hotels"),
        has_start=True,
    ),
    "homes": Ask(
        msg("Health and social services"),
        msg("Fund confidential counselling, legal aid and shelter."),
        (COUNCIL, PUBLIC),
        ("private place", "relative"),
        msg("in a private place, or by a relative"),
    ),
    "budget": Ask(
        _THE_COUNCIL,
        msg("Name an officer and a budget for preventing harassment in public places."),
        (COUNCIL,),
        is_general=True,
    ),
    "schools": Ask(
        msg("Schools and colleges"),
        msg("Staff the gates at opening and closing times, and give students a confidential way to complain."),
        (CAMPUS, PUBLIC),
        ("school", "college", "school_or_college", "teacher", "classmate"),
        msg("at a school or college, or by a teacher or classmate"),
        is_general=True,
        has_start=True,
    ),
    "committee": Ask(_THE_CAMPUS, _COMMITTEE, (CAMPUS,), ("teacher", "classmate", "told_nobody"), is_general=True),
    "lit_paths": Ask(
        _THE_CAMPUS,
        msg("Light the paths to gates, hostels and stops, and offer an escort after dark."),
        (CAMPUS,),
        _IN_THE_DARK,
    ),
    "stepping_in": Ask(
        _THE_CAMPUS,
        msg("Teach staff and students how to step in when they see harassment."),
        (CAMPUS,),
        ("nobody_helped",),
        is_general=True,
    ),
    "work": Ask(msg("Employers"), _COMMITTEE, (PUBLIC,), ("work-related",), msg("by someone from work")),
    "witnesses": Ask(
        msg("Everyone"),
        msg("If you see someone being harassed, ask whether they want help, and offer to be a witness."),
        (PUBLIC,),
        ("nobody_helped",),
        is_general=True,
    ),
    "confidential": Ask(
        msg("The police and those who run public places"),
        msg("Offer a confidential way to report harassment, make it known, and say what follows a report."),
        (PUBLIC,),
        is_general=True,
    ),
}
"""By the key that a saved request holds as its basis."""
