"""Promises and outreach drives."""

from dataclasses import replace
from typing import Any

from safecity.analysis.follow_up.grounds import Ground, choices, ground_of
from safecity.analysis.follow_up.outcomes import Outcome, follow_up
from safecity.analysis.follow_up.records import Drive, Promise, Where
from safecity.analysis.places.atlas import Atlas
from safecity.geography.areas import Area
from safecity.workspace.cache import result
from safecity.workspace.results.places import atlas, own_areas


@result(atlas, own_areas, keep=2)
def offered(known: Atlas, areas: list[Area], *, city: str) -> list[Where]:
    """List where a promise or a drive can be."""
    return choices(known, areas, city)


@result(atlas, own_areas, keep=2)
def outreach(known: Atlas, areas: list[Area], *, drives: dict[str, Any]) -> dict[str, tuple[Drive, Ground]]:
    """Give her drives, newest first, with their places under their present names."""
    found = {}
    for key in sorted(drives, key=lambda key: drives[key]["first"], reverse=True):
        drive = Drive.read(drives[key])
        ground = ground_of(drive.where, known, areas)
        found[key] = replace(drive, where=ground.where), ground
    return found


@result(atlas, own_areas, outreach, keep=2)
def outcomes(
    known: Atlas, areas: list[Area], her_drives: dict[str, tuple[Drive, Ground]], *, promises: dict[str, Any]
) -> dict[str, Outcome]:
    """Say for each promise what was reported before and since."""
    recorded = {key: Promise.read(stored) for key, stored in promises.items()}
    grounded = {key: (promise, ground_of(promise.where, known, areas)) for key, promise in recorded.items()}
    return follow_up(known.counted, grounded, list(her_drives.values()))
