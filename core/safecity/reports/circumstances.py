"""Who, where and when, in the classes of Liu et al. (2019)."""

from dataclasses import dataclass

from safecity.messages import msg

UNSPECIFIED = "unspecified"
DAY = "day"
NIGHT = "evening or night"


@dataclass(frozen=True)
class Circumstance:
    """One question about an incident, and its possible answers."""

    name: str
    label: str
    classes: tuple[str, ...]
    """In the order of the annotations' codes; the first is always `UNSPECIFIED`.

    They are stored in workspaces and written by `safecity classify`, so their spelling is fixed.
    """
    span: str
    """The kind of span that holds the words it is read from."""


_ROLES = (
    *(UNSPECIFIED, "relative", "teacher", "classmate", "friend", "neighbour", "driver or conductor"),
    *("work-related", "police or guard", "other"),
)
_PLACE_TYPES = (
    *(UNSPECIFIED, "street", "transport", "station or stop", "private place", "shops", "neighbourhood", "park"),
    *("hotel", "bush", "parking", "school", "restaurant", "other"),
)
CIRCUMSTANCES = {
    circumstance.name: circumstance
    for circumstance in (
        Circumstance("harasser_role", msg("Harasser's role"), _ROLES, "harasser"),
        Circumstance("harasser_number", msg("How many harassers"), (UNSPECIFIED, "one", "several"), "harasser"),
        Circumstance("harasser_age", msg("Harasser's age group"), (UNSPECIFIED, "young", "adult"), "harasser"),
        Circumstance("place_type", msg("Type of place"), _PLACE_TYPES, "place"),
        Circumstance("time_of_day", msg("Time of day"), (UNSPECIFIED, DAY, NIGHT), "time"),
    )
}
SPAN_KINDS = ("harasser", "act", "place", "time")
