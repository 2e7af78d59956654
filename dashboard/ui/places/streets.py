"""Getting and removing street packs, and the switch for online streets."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.gazetteer import Town
from safecity.geography.streets import download, mbtiles
from safecity.messages import msg
from safecity.progress import Progress
from safecity.workspace.jobs import Job
from ui import controls, failures, progress, state
from ui.components import text
from ui.places import maps

_JOB = "getting streets"
_CITY_ZOOM = 9


def offer_for_map(key: str, area: Bounds) -> None:
    """Offer the streets of the city that a map looks at. The invented sample has none."""
    if state.session().current.origin != "sample":
        seen = maps.camera(key, area)
        point = seen.centre if seen.zoom >= _CITY_ZOOM else area.middle
        offer(gazetteer.town_around(*point), covered=maps.streets_for(area).cover(*point))


def offer(town: Town | None, *, covered: bool) -> None:
    """Draw the one button behind which streets are got for a `town`, unless they are `covered` already, and removed."""
    session = state.session()
    if session.shared and covered:
        return
    opened, panel = controls.popover(
        msg("Streets") if covered or session.shared or not town else msg("Get streets for this city")
    )
    job = controls.choice(_JOB)

    def start(work: Callable[[Progress], str]) -> None:
        if not job.value or job.value.done():
            job.set(Job(work))
        opened.set(False)

    def install(content: bytes, _: str) -> None:
        start(lambda advance: mbtiles.install_file(content, advance).news)

    with panel:
        if not session.shared:
            if town and not covered:
                text.line(download.what_it_reveals(town))
                text.small(msg("Anyone who can read this computer's disk can tell the city from them."))
                controls.action(
                    msg("Download the streets"), lambda: start(partial(download.download, town)), town, type="primary"
                )
            label = msg("Or, with no internet, load an MBTiles file of OpenMapTiles streets")
            controls.file(label, install, type=["mbtiles"])
            for pack in session.streets.packs:
                with st.container(horizontal=True, vertical_alignment="center"):
                    size = round(pack.megabytes, 1)
                    text.small(msg("Installed: {city} ({megabytes} MB)", city=pack.city, megabytes=size))
                    controls.action(msg("Remove"), pack.remove, pack.folder.name, type="tertiary")
        if not covered:
            controls.toggle(msg("Show streets online"), controls.choice(maps.ONLINE))
            text.small(msg("OpenStreetMap's server then learns your internet address and each spot that you look at."))


def follow() -> None:
    """Show how far the streets have come, and then what came of it. Call it before anything reads the packs."""
    slot = controls.choice(_JOB)
    ended = state.during_visit(_JOB, list[Job[str]])
    if (job := slot.value) and not job.done():
        ended.clear()
        progress.follow(job, msg("Getting the streets."))
    elif job:
        slot.set(None)
        ended[:] = [job]
        state.session().refresh(state.session().page)
    for job in ended:
        try:
            text.small(job.result())
        except Exception as error:
            text.notice(failures.sentence_for(error), "problem")
