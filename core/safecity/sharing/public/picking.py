"""Which findings and requests are of most use to an audience. The order rests on printed counts alone."""

from typing import NamedTuple

from safecity.reports.categories import FORMS
from safecity.sharing.asks import ASKS, ON_TRANSPORT, Ask
from safecity.sharing.cover import CAMPUS, COUNCIL, POLICE, PUBLIC, TRANSPORT, Cover, Request
from safecity.sharing.summary import (
    CATEGORY,
    COLUMN,
    NO_POLICE,
    SETTING,
    SITUATION,
    TIME,
    Figure,
    Finding,
    Group,
    Place,
    Says,
    Summary,
)

USUAL_FINDINGS, USUAL_REQUESTS = 4, 3
_LEAST_SHARE = 0.05
"""Of the reports that could tell of it, for a trait to support a request."""
_TELLING_ANSWER = 1 / 3
_AFTERMATH = (NO_POLICE, "turned_away", "nobody_helped", "changed_route", "told_nobody")
_CONCERNS = {
    POLICE: (NO_POLICE, "turned_away", "two_wheeler", "car", "weapon", "drunk", "loiterers", "police or guard"),
    TRANSPORT: (*ON_TRANSPORT, "station or stop", "driver or conductor", "crowd", "womens_carriage", "nobody_helped"),
    COUNCIL: ("poor_lighting", "deserted", "park", "shops", "toilet", "liquor_shop", "bridge", "changed_route"),
    CAMPUS: ("school", "teacher", "classmate", "hostel", "way_to_class", "told_nobody"),
    PUBLIC: _AFTERMATH,
}
"""The topics of the traits that each audience can do something about."""
_USUAL_USE = {Says.ROSE: 105, Says.FELL: 105, Says.PLACES: 100, Says.CATEGORIES: 90}
_COMPARISONS = (Says.MORE_AT, Says.MORE_WITH)


class Support(NamedTuple):
    """What a request rests on."""

    figure: Figure | None
    start: Place | None


def offered_findings(summary: Summary, audience: str) -> list[Finding]:
    """Sort the findings, most useful first."""
    return sorted(summary.findings, key=lambda each: -_use(each, summary, audience))


def _use(finding: Finding, summary: Summary, audience: str) -> float:
    if not (figure := finding.figure):
        return _USUAL_USE[finding.says]
    aspect, share = figure.trait.aspect, figure.reports / figure.out_of
    matters = figure.trait.topic in _CONCERNS[audience] and share >= _LEAST_SHARE
    is_hers = (aspect == COLUMN and share >= _TELLING_ANSWER) or (
        aspect == CATEGORY and not figure.is_act and figure.trait.topic not in FORMS
    )
    if finding.says in _COMPARISONS:
        return 35 + 20 * matters
    if finding.says == Says.MOSTLY_AT:
        # That reports from a station are of a station is no news.
        news = -20 if aspect == SETTING or (aspect == SITUATION and not matters) else 22 * (matters or is_hers)
        return 55 + news - 15 * figure.is_apart - [place.key for place in summary.listed].index(finding.place)
    if aspect == TIME:
        return 66 + 20 * share
    if matters or is_hers:
        return 62 + 35 * share
    if figure in summary.leading[:3]:
        return 90 if len(summary.leading) == 1 else 30
    return 20 + 30 * share + 25 * (figure.trait.topic in _AFTERMATH) + 10 * (aspect != SITUATION)


def picked_findings(summary: Summary, cover: Cover) -> list[Finding]:
    """Give the findings that she picked and that still hold, or else the most useful, no two on one trait."""
    offered = offered_findings(summary, cover.audience)
    if cover.findings is not None:
        return [each for each in offered if each.key in cover.findings]
    picked: dict[object, Finding] = {}
    listed_together = summary.leading[:3] if len(summary.leading) > 1 else []
    for each in offered:
        trait = each.figure and each.figure.trait
        # An answer in one of her columns is printed only on her word.
        if each.says in _COMPARISONS or (trait and trait.aspect == COLUMN and each.figure not in summary.figures):
            continue
        if each.says == Says.SHARE and each.figure in listed_together and not each.figure.is_most:
            continue
        topic = trait and (
            TIME if trait.aspect == TIME else SETTING if trait.topic in ON_TRANSPORT else trait.topic or trait
        )
        picked.setdefault(topic or each.key, each)
    return list(picked.values())[:USUAL_FINDINGS]


def offered_requests(summary: Summary, cover: Cover) -> list[str]:
    """List the requests that suit the audience: those that her findings support, then the general ones and the rest."""
    picked = picked_findings(summary, cover)
    topics = [{each.figure.trait.topic} if each.figure else set() for each in picked]

    def use(key: str) -> tuple[int, int]:
        ask, figure = ASKS[key], _best_figure(summary, ASKS[key], picked)
        if any(not each.isdisjoint(ask.about) for each in topics):
            return 0, 0
        if ask.is_general and ask.audiences[0] == cover.audience:
            # A request that names a place follows from the list of places.
            return (1, 0) if ask.has_start and support(summary, cover, key).start else (2 + (not figure), 0)
        return (2, 1 - round(100 * figure.reports / figure.out_of)) if figure else (4, 0)

    uses = {key: use(key) for key, ask in ASKS.items() if cover.audience in ask.audiences}
    return sorted((key for key in uses if uses[key][0] < 4 or ASKS[key].is_general), key=uses.__getitem__)


def picked_requests(summary: Summary, cover: Cover) -> tuple[Request, ...]:
    """Give her requests, or else the first of those on offer."""
    if cover.requests is not None:
        return cover.requests
    return tuple(Request(basis=key) for key in offered_requests(summary, cover)[:USUAL_REQUESTS])


def support(summary: Summary, cover: Cover, key: str) -> Support:
    """Find the figure behind a request, and where to start. A place that has gone quiet is never that."""
    ask, picked = ASKS[key], picked_findings(summary, cover)
    figure = _best_figure(summary, ask, picked)
    active = [each for each in summary.listed if ask.has_start and each.group == Group.STEADY and not each.is_quiet]
    fitting = [each for each in active if not ask.about or any(trait.topic in ask.about for trait in each.traits)]
    named = [each.place for each in picked if each.figure and each.figure.trait.topic in ask.about]
    return Support(figure, min(fitting, key=lambda each: each.key not in named, default=None))


def _best_figure(summary: Summary, ask: Ask, picked: list[Finding]) -> Figure | None:
    """Choose the figure that supports a request: one of her findings, else a charted one, else the largest."""
    figures = [each.figure for each in summary.findings if each.figure]
    own = [each.figure for each in picked]
    figures = [each for each in figures if each.trait.aspect != COLUMN or each in (*own, *summary.figures)]
    enough = [each for each in figures if each.trait.topic in ask.about and each.reports >= _LEAST_SHARE * each.out_of]
    return max(enough, key=lambda each: (each in own, each in summary.figures, each.reports), default=None)
