"""The Map page's ranked list, and the choice of what it ranks."""

from collections.abc import Callable

from safecity.analysis.discoveries import FELL, ROSE
from safecity.analysis.filters import Filters
from safecity.analysis.places.hotspots import Ranked
from safecity.analysis.places.place import Grouping, Places, in_its_city
from safecity.analysis.places.wording import (
    PRECISION_NAMES,
    day_count,
    peak_and_silence,
    period_in_words,
    usual_categories,
    with_rank,
)
from safecity.messages import Message, msg, plural
from safecity.phrases import in_a_row, report_count
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import lists

_TRENDS = {ROSE: msg("its share rose"), FELL: msg("its share fell")}
GROUPINGS: dict[Grouping, str] = {"spots": msg("Nearby points"), "names": msg("Place name"), "areas": msg("My areas")}


def choose_grouping() -> Grouping:
    """Draw the choice of what to rank."""
    slot = controls.choice("rank by", state.get(results.atlas).usual_grouping)
    hint = msg("Points within about 300 m count as one place.")
    grouping: Grouping = controls.buttons(msg("Group reports by"), GROUPINGS, slot, GROUPINGS.__getitem__, help=hint)
    return grouping


def places_of(grouping: Grouping) -> Places:
    """Give the places to rank. Spots stand in for the user's areas until she has some."""
    if grouping == "areas" and state.session().edits.areas:
        return state.get(results.in_areas)
    return state.get(results.atlas).places("spots" if grouping == "areas" else grouping)


def table(
    ranked: dict[int, Ranked], filters: Filters, selected: int | None, on_pick: Callable[[int], None], height: int
) -> None:
    """Draw the list of places."""
    several_cities = len({place["city"] for place in ranked.values()}) > 1
    items = {
        label: lists.Item(
            with_rank(place["rank"], _name(place, with_city=several_cities)),
            _what_and_when(place, filters),
            day_count(place["days"]) if place["days"] else "",
        )
        for label, place in ranked.items()
    }
    lists.pick_list(msg("Places"), items, selected, on_pick, height)


def _name(place: Ranked, *, with_city: bool) -> str:
    name: str = in_its_city(place["shown"], place["city"]) if with_city else place["shown"]
    precision = PRECISION_NAMES.get(place["precision"])
    return msg("{place} ({facts})", place=name, facts=precision) if precision else name


def _what_and_when(place: Ranked, filters: Filters) -> Message:
    people = plural("from {count} person", "from {count} people", place["people"])
    facts = [
        report_count(place["reports"]),
        people if place["weight"] < place["days"] else "",
        msg("{number} may be repeats", number=place["unconfirmed"]) if place["unconfirmed"] > 1 else "",
        period_in_words(place["first"], place["last"], short=True),
        usual_categories(place, state.categories(), filters),
        *peak_and_silence(place, short=True),
        _TRENDS.get(place["trend"], ""),
    ]
    return in_a_row(facts, " · ")
