"""Which findings and requests are of most use to an audience. The order rests on printed counts alone."""

from dataclasses import dataclass
from functools import cached_property

from safecity.analysis.patterns.asks import ASKS, CAMPUS, COUNCIL, ON_TRANSPORT, POLICE, PUBLIC, TRANSPORT, Ask
from safecity.reports.categories import FORMS
from safecity.sharing.cover import Cover, Request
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

USUAL_FINDINGS = 4
USUAL_REQUESTS = 3
COMPARING = (Says.MORE_AT, Says.MORE_WITH)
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


@dataclass(frozen=True)
class Picks:
    """The findings and requests that are on offer for one cover, and those that are printed."""

    summary: Summary
    cover: Cover

    @cached_property
    def offered_findings(self) -> list[Finding]:
        """All the findings, most useful first."""
        return sorted(self.summary.findings, key=lambda each: -self._use(each))

    def _use(self, finding: Finding) -> float:
        if not (figure := finding.figure):
            return _USUAL_USE[finding.says]
        aspect, *_ = figure.trait
        topic = figure.trait.topic
        share = figure.reports / figure.out_of
        matters = topic in _CONCERNS[self.cover.audience] and share >= _LEAST_SHARE
        is_her_condition = aspect == CATEGORY and not figure.is_act and topic not in FORMS
        is_hers = is_her_condition or (aspect == COLUMN and share >= _TELLING_ANSWER)
        if finding.says in COMPARING:
            return 35 + 20 * matters
        if finding.says == Says.MOSTLY_AT:
            # That reports from a station are of a station is no news.
            news = -20 if aspect == SETTING or (aspect == SITUATION and not matters) else 22 * (matters or is_hers)
            return 55 + news - 15 * figure.is_apart - [each.key for each in self.summary.listed].index(finding.place)
        if aspect == TIME:
            return 66 + 20 * share
        if matters or is_hers:
            return 62 + 35 * share
        if figure in self.summary.leading[:3]:
            return 90 if len(self.summary.leading) == 1 else 30
        return 20 + 30 * share + 25 * (topic in _AFTERMATH) + 10 * (aspect != SITUATION)

    @cached_property
    def findings(self) -> list[Finding]:
        """The findings that she picked and that still hold, or else the most useful, no two on one trait."""
        if self.cover.findings is not None:
            return [each for each in self.offered_findings if each.key in self.cover.findings]
        picked = dict[object, Finding]()
        summary = self.summary
        listed_together = summary.leading[:3] if len(summary.leading) > 1 else []
        for each in self.offered_findings:
            trait = each.figure and each.figure.trait
            # An answer in one of her columns is printed only on her word.
            if each.says in COMPARING or (trait and trait.aspect == COLUMN and each.figure not in summary.figures):
                continue
            if each.says == Says.SHARE and each.figure in listed_together and not each.figure.is_most:
                continue
            topic = trait and (
                TIME if trait.aspect == TIME else SETTING if trait.topic in ON_TRANSPORT else trait.topic or trait
            )
            picked.setdefault(topic or each.key, each)
        return list(picked.values())[:USUAL_FINDINGS]

    @cached_property
    def offered_requests(self) -> list[str]:
        """The keys of those that suit the audience: what her findings support, then the general ones and the rest."""

        def use(ask: Ask) -> tuple[int, int]:
            if any(each.figure and each.figure.trait.topic in ask.about for each in self.findings):
                return 0, 0
            figure = self.figure_behind(ask)
            if ask.is_general and ask.audiences[0] == self.cover.audience:
                # A request that names a place follows from the list of places.
                return (1, 0) if self.start_of(ask) else (2 + (not figure), 0)
            return (2, 1 - round(100 * figure.reports / figure.out_of)) if figure else (4, 0)

        uses = {key: use(ask) for key, ask in ASKS.items() if self.cover.audience in ask.audiences}
        return sorted((key for key in uses if uses[key][0] < 4 or ASKS[key].is_general), key=uses.__getitem__)

    @property
    def requests(self) -> tuple[Request, ...]:
        """Her requests, or else the first of those on offer."""
        if self.cover.requests is not None:
            return self.cover.requests
        return tuple(Request(basis=key) for key in self.offered_requests[:USUAL_REQUESTS])

    def figure_behind(self, ask: Ask) -> Figure | None:
        """Choose the figure that supports a request: one of her findings, else a charted one, else the largest."""
        own = [each.figure for each in self.findings]
        charted = self.summary.figures
        figures = [
            each.figure for each in self.summary.findings if each.figure and each.figure.trait.topic in ask.about
        ]
        figures = [each for each in figures if each.trait.aspect != COLUMN or each in (*own, *charted)]
        enough = [each for each in figures if each.reports >= _LEAST_SHARE * each.out_of]
        return max(enough, key=lambda each: (each in own, each in charted, each.reports), default=None)

    def start_of(self, ask: Ask) -> Place | None:
        """Choose the place at which to start on a request. One that has gone quiet is never that."""
        active = [
            each for each in self.summary.listed if ask.has_start and each.group == Group.STEADY and not each.is_quiet
        ]
        fitting = [each for each in active if not ask.about or any(trait.topic in ask.about for trait in each.traits)]
        named = [each.place for each in self.findings if each.figure and each.figure.trait.topic in ask.about]
        return min(fitting, key=lambda each: each.key not in named, default=None)
