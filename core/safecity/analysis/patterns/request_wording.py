"""The words for each request that `advice` can make."""

from typing import NamedTuple

from safecity.messages import Message, msg


class RequestWords(NamedTuple):
    """To whom a request is made, what it asks, and why."""

    to: Message
    action: Message
    because: Message
    """What the reports that support it tell of, as a label for their share."""


REQUESTS = {
    "lighting": RequestWords(
        msg("The city's lighting department"),
        msg("Inspect the streets after dark, and repair or add lights."),
        msg("Poor lighting"),
    ),
    "patrols": RequestWords(
        msg("The police"),
        msg("Put foot patrols on streets and at stops, at the hours when most is reported."),
        msg("in a street, at a stop or in another open place"),
    ),
    "groups": RequestWords(
        msg("The police and ward officers"),
        msg("Visit the corners where groups gather, and act on complaints there."),
        msg("by a group, outdoors"),
    ),
    "transport": RequestWords(
        msg("Transport operators"),
        msg("Train crews to step in and record complaints, and show a helpline in every vehicle."),
        msg("on public transport"),
    ),
    "stations": RequestWords(
        msg("Station and stop managers"),
        msg("Post trained staff and a help point on platforms, bridges and exits."),
        msg("at a station or stop"),
    ),
    "drivers": RequestWords(
        msg("Transport licensing authorities"),
        msg("Require training and visible identification for drivers and conductors, and follow up each complaint."),
        msg("by a driver or conductor"),
    ),
    "schools": RequestWords(
        msg("Schools and colleges"),
        msg("Staff the gates at opening and closing times, and give students a confidential way to complain."),
        msg("at a school or college, or by a teacher or classmate"),
    ),
    "markets": RequestWords(
        msg("Market associations and venue owners"),
        msg("Train shop and security staff to step in, and name a place where people can get help."),
        msg("at shops, markets, restaurants or hotels"),
    ),
    "parks": RequestWords(
        msg("Those who run parks and open ground"),
        msg("Keep paths lit and in clear view, and post attendants."),
        msg("in parks, open ground or car parks"),
    ),
    "guards": RequestWords(
        msg("Police chiefs and security firms"),
        msg("Provide an independent route for complaints about officers and guards, and train them."),
        msg("by a police officer or guard"),
    ),
    "work": RequestWords(
        msg("Employers"),
        msg("Set up a complaints committee with an outside member, and protect those who use it."),
        msg("by someone from work"),
    ),
    "homes": RequestWords(
        msg("Health and social services"),
        msg("Fund confidential counselling, legal aid and shelter."),
        msg("in a private place, or by a relative"),
    ),
}
