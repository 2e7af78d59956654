"""Promises and outreach drives."""

from dataclasses import replace
from typing import Any

from safecity.analysis.follow_up.outcomes import PromiseOutcome, follow_up
from safecity.analysis.follow_up.promises import Drive, Promise, Where
from safecity.analysis.follow_up.sides import Sides, choices, sides_of
from safecity.analysis.places.atlas import Atlas
from safecity.geography.areas import Area
from safecity.workspace.cache import result
from safecity.workspace.results.places import atlas, own_areas


@result(atlas, own_areas, keep=2)
def offered(known: Atlas, areas: list[Area], *, city: str) -> list[Where]:
    """List where a promise or a drive can be."""
    return choices(known, areas, city)


@result(atlas, own_areas, keep=2)
def outreach(known: Atlas, areas: list[Area], *, drives: dict[str, Any]) -> dict[str, tuple[Drive, Sides]]:
    """Give her drives, newest first, with their places under their present names."""
    found = {}
    for key in sorted(drives, key=lambda key: drives[key]["first"], reverse=True):
        drive = Drive.read(drives[key])
        sides = sides_of(drive.where, known, areas)
        found[key] = replace(drive, where=sides.where), sides
    return found


@result(atlas, own_areas, outreach, keep=2)
def outcomes(
    known: Atlas, areas: list[Area], her_drives: dict[str, tuple[Drive, Sides]], *, promises: dict[str, Any]
) -> dict[str, PromiseOutcome]:
    """Say for each promise what was reported before and since."""
    recorded = {key: Promise.read(stored) for key, stored in promises.items()}
    with_sides = {key: (promise, sides_of(promise.where, known, areas)) for key, promise in recorded.items()}
    return follow_up(known.counted, with_sides, list(her_drives.values()))
