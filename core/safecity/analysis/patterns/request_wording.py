"""The English for each request that `advice` can make."""

from typing import NamedTuple


class RequestWords(NamedTuple):
    """To whom a request is made, what it asks, and why."""

    to: str
    action: str
    because: str
    """Follows a count of reports: "31 reports ..."."""


REQUESTS = {
    "lighting": RequestWords(
        "The city's lighting department",
        "Inspect the streets after dark, and repair or add lights.",
        "mention poor lighting",
    ),
    "patrols": RequestWords(
        "The police",
        "Put foot patrols on streets and at stops, at the hours when most is reported.",
        "tell of a street, stop or other open place",
    ),
    "groups": RequestWords(
        "The police and ward officers",
        "Visit the corners where groups gather, and act on complaints there.",
        "describe a group harassing people outdoors",
    ),
    "transport": RequestWords(
        "Transport operators",
        "Train crews to step in and record complaints, and show a helpline in every vehicle.",
        "tell of public transport",
    ),
    "stations": RequestWords(
        "Station and stop managers",
        "Post trained staff and a help point on platforms, bridges and exits.",
        "tell of a station or stop",
    ),
    "drivers": RequestWords(
        "Transport licensing authorities",
        "Require training and visible identification for drivers and conductors, and follow up each complaint.",
        "are about a driver or conductor",
    ),
    "schools": RequestWords(
        "Schools and colleges",
        "Staff the gates at opening and closing times, and give students a confidential way to complain.",
        "tell of a school, college, teacher or classmate",
    ),
    "markets": RequestWords(
        "Market associations and venue owners",
        "Train shop and security staff to step in, and name a place where people can get help.",
        "tell of shops, markets, restaurants or hotels",
    ),
    "parks": RequestWords(
        "Those who run parks and open ground",
        "Keep paths lit and in clear view, and post attendants.",
        "tell of parks, open ground or car parks",
    ),
    "guards": RequestWords(
        "Police chiefs and security firms",
        "Provide an independent route for complaints about officers and guards, and train them.",
        "are about a police officer or guard",
    ),
    "work": RequestWords(
        "Employers",
        "Set up a complaints committee with an outside member, and protect those who use it.",
        "are about someone from work",
    ),
    "homes": RequestWords(
        "Health and social services",
        "Fund confidential counselling, legal aid and shelter.",
        "tell of a private place or a relative",
    ),
}
