"""The brief's sentences, in its language. The page, the Word file and the pictures all print these."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from safecity.phrases import opening
from safecity.reports.categories import FORMS
from safecity.sharing.asks import ASKS
from safecity.sharing.cover import CAMPUS, COUNCIL, LIMITS, POLICE, PUBLIC, TRANSPORT, Cover, Request
from safecity.sharing.public import picking
from safecity.sharing.public.language import ENGLISH, without_controls
from safecity.sharing.public.phrasing import PREDICTED_MARK, Phrases, is_built_in
from safecity.sharing.summary import (
    CATEGORY,
    COLUMN,
    NO_POLICE,
    SITUATION,
    STEP,
    TIME,
    Among,
    Figure,
    Finding,
    Group,
    Place,
    Says,
    Trait,
)
from safecity.sharing.terms import TERMS

_NAMED = 3
_FOR_A_PERCENTAGE = 100
"""Out of fewer reports, the noise would move a share by many points."""
_FOR_WHOLE_POINTS = 400
"""Out of fewer, it moves a share by more than a point, so shares are rounded to five as counts are."""
_OLD_MONTHS = 6
_NEED_EXPLAINING = ("commenting", "ogling", "catcalling")


class Said(NamedTuple):
    """A finding as it is printed."""

    claim: str
    support: str = ""


class Asked(NamedTuple):
    """A request as it is printed."""

    to: str
    action: str
    by: str = ""
    because: str = ""


class PlaceRow(NamedTuple):
    """One line of the list of places."""

    rank: str
    name: str
    reports: str
    years: str = ""
    facts: str = ""


@dataclass(frozen=True)
class Words(Phrases):
    """All that a brief says of a summary."""

    cover: Cover = field(default_factory=Cover)

    def title(self) -> str:
        """Give the user's title, or else the usual one."""
        _, ground = self.language, self.ground()
        usual = _("Reports of sexual harassment in {place}", place=ground)
        fits = ground and len(usual) <= LIMITS["title"]
        return without_controls(self.cover.title).strip() or (usual if fits else _("Reports of sexual harassment"))

    def audience(self) -> str:
        """Say whom the brief is for."""
        _ = self.language
        return {
            POLICE: _("A brief for the police"),
            TRANSPORT: _("A brief for transport operators"),
            COUNCIL: _("A brief for the council"),
            CAMPUS: _("A brief for the campus"),
            PUBLIC: _("A brief for the public"),
        }[self.cover.audience]

    def own(self, name: str) -> str:
        """Give her organisation, note or contact line as it is printed."""
        return without_controls(
            "\n".join(self.cover.note_lines) if name == "note" else getattr(self.cover, name)
        ).strip()

    def contact(self) -> str:
        """Word the contact line, if she gave one."""
        _ = self.language
        return _("Contact: {contact}", contact=_.own(self.own("contact"))) if self.own("contact") else ""

    def terms(self) -> list[str]:
        """Give what must be said of where the reports came from."""
        return [self.language(TERMS[origin]) for origin in self.summary.origins]

    def basis(self) -> str:
        """Say which reports a brief covers. They are "from" a place only if every one is."""
        _, scope = self.language, self.summary.scope
        if not self.summary.reports:
            return ""
        sentences = [
            _("Based on {reports} from {place}.", reports=self.total(), place=self.ground())
            if scope.is_whole_ground and scope.ground
            else _("Based on {reports}.", reports=self.total()),
            self.period(),
            _("Limited to: {limits}.", limits="; ".join(self.limits())) * bool(self.limits()),
            _("Only reports from public places are counted.") * scope.is_area,
        ]
        return _joined(sentences)

    # Findings

    @cached_property
    def picked(self) -> list[Finding]:
        """The findings that are printed."""
        return picking.picked_findings(self.summary, self.cover)

    def findings(self) -> list[Said]:
        """Word the findings, or say why there are none."""
        _ = self.language
        if self.summary.reports:
            explained = set[Trait]()
            return [self.said(each, explained) for each in self.picked]
        return [
            Said(
                _("There are too few reports to give any figure without risk of identifying someone."),
                _(
                    "Few reports do not make a place safe. "
                    "People report when they know how to, and trust what will follow."
                ),
            )
        ]

    def said(self, finding: Finding, explained: set[Trait] | None = None) -> Said:
        """Word one finding, and explain those of its labels that are not `explained` yet."""
        claim, support = self._said(finding)
        named = [each.trait for each in self.summary.leading[:_NAMED]] if finding.says == Says.CATEGORIES else []
        named += filter(None, (finding.category, finding.figure.trait if finding.figure else None))
        explained = set() if explained is None else explained
        glossary = self.glossary([each for each in named if each not in explained])
        explained.update(named)
        return Said(claim, _joined([support, glossary]))

    def _said(self, finding: Finding) -> Said:
        _, figure = self.language, finding.figure
        place = self.name_in_sentence(finding.place) if finding.place else ""
        if finding.month:
            month = _.month(finding.month)
            if finding.says == Says.ROSE:
                return Said(
                    _("Since {month}, a larger share of the reports has come from {place}.", place=place, month=month)
                )
            return Said(
                _("Since {month}, a smaller share of the reports has come from {place}.", place=place, month=month),
                _("That need not mean less harassment: people may have stopped going there, or stopped reporting."),
            )
        if not figure:
            return self._places() if finding.says == Says.PLACES else self._categories()
        if finding.says == Says.SHARE:
            return Said(self._share(figure), self._out_of(figure))
        what = self.quoted(self.label(figure.trait))
        if finding.category:
            claim = _(
                "Reports of {what} tell of harassment {setting} more often than other reports do.",
                what=self.quoted(self.label(finding.category)),
                setting=self.setting(figure.trait),
            )
        elif finding.says == Says.MORE_AT:
            claim = _("{what} is reported more often at {place} than elsewhere in the city.", what=what, place=place)
        else:
            claim = self._mostly_at(figure, place)
        return Said(claim + PREDICTED_MARK * figure.is_predicted)

    def _places(self) -> Said:
        _, listed = self.language, self.summary.listed
        first = [each for each in listed[:_NAMED] if each.group == listed[0].group]
        items = [f"{self.name_in_sentence(each)} ({self.reports(each.reports)})" for each in first]
        claim = (
            _("The places reported most include {places}.", places=_.listed(items))
            if len(first) > 1
            else _(
                "{reports} are from {place}.",
                reports=self.reports(first[0].reports),
                place=self.name_in_sentence(first[0]),
            )
        )
        quiet = _.listed([self.name_in_sentence(each) for each in first if each.is_quiet])
        silence = _(
            "Few or no recent reports are from {places}, which does not show that harassment has stopped there.",
            places=quiet,
        )
        return Said(opening(claim), silence * bool(quiet))

    def _categories(self) -> Said:
        _, first = self.language, self.summary.leading[:_NAMED]
        counts = [self.reports(each.reports, is_predicted=each.is_predicted) for each in first]
        items = [f"{self.quoted(self.label(each.trait))} ({count})" for each, count in zip(first, counts, strict=True)]
        claim = _("What people report most includes {categories}.", categories=_.listed(items))
        return Said(claim)

    def _share(self, figure: Figure) -> str:
        _, trait = self.language, figure.trait
        if trait[:2] == (SITUATION, NO_POLICE) and figure.is_most:
            return _("Most people who say whether they went to the police did not go.")
        reports, what = self.reports(figure.reports, is_predicted=figure.is_predicted), self.quoted(self.label(trait))
        is_most = figure.is_most and figure.among == Among.ALL
        if trait.kind == COLUMN:
            question = self.quoted(_.own(trait.label))
            if figure.is_most:
                return _("Of those who answered {question}, most said {what}.", question=question, what=what)
            return _("The answer to {question} is {what} in {reports}.", question=question, what=what, reports=reports)
        if trait.kind not in (CATEGORY, SITUATION):
            setting = self.setting(trait)
            if is_most:
                return _("Most reports tell of harassment {setting}.", setting=setting)
            if trait.kind == TIME and self._leads_clearly(figure):
                return _("Harassment is reported most often {setting} ({reports}).", setting=setting, reports=reports)
            return opening(_("{reports} tell of harassment {setting}.", reports=reports, setting=setting))
        if trait.kind == SITUATION or figure.is_searched:
            if is_most:
                return _("Most reports mention {what}.", what=what)
            return opening(_("{reports} mention {what}.", reports=reports, what=what))
        if is_most:
            return _("Most reports come under {what}.", what=what)
        return opening(_("{reports} come under {what}.", reports=reports, what=what))

    def _leads_clearly(self, figure: Figure) -> bool:
        """Counts that are two steps apart are in their true order, whatever their noise."""
        others = [each.reports for each in self.summary.table(figure.trait.kind) if each != figure]
        return figure.reports >= max(others, default=self.summary.minimum) + 2 * STEP

    def _out_of(self, figure: Figure) -> str:
        """Give the count that "most" rests on, or the base of a count."""
        _, is_of_all = self.language, figure.among == Among.ALL
        whole = self.total() if is_of_all else self.reports(figure.out_of)
        has_own_base = figure.trait.kind == COLUMN or figure.trait[:2] == (SITUATION, NO_POLICE)
        if figure.is_most and (is_of_all or has_own_base):
            return _("That is {part} out of {reports}.", part=self.amount(figure), reports=whole)
        if is_of_all:
            share = figure.reports / figure.out_of
            is_telling = figure.out_of >= _FOR_A_PERCENTAGE and 0.01 <= share < 1
            step = 0.05 if figure.out_of < _FOR_WHOLE_POINTS and 0.1 <= share <= 0.9 else 0.01
            rounded = _.percent(step * round(share / step))
            return _("That is about {share} of all the reports.", share=rounded) * is_telling
        if figure.is_most:
            return {
                Among.TAGGED: _("That is most of those that were given a category ({reports}).", reports=whole),
                Among.READ: _("That is most of those that could be read ({reports}).", reports=whole),
                Among.ANSWERED: _("That is most of those that answer this ({reports}).", reports=whole),
                Among.TIMED: _("That is most of those that give a time ({reports}).", reports=whole),
            }[figure.among]
        return {
            Among.TAGGED: _("That is out of {reports} that were given a category.", reports=whole),
            Among.READ: _("That is out of {reports} that could be read.", reports=whole),
            Among.ANSWERED: _("That is out of {reports} that answer this.", reports=whole),
            Among.TIMED: _("That is out of {reports} that give a time.", reports=whole),
        }[figure.among]

    def _mostly_at(self, figure: Figure, place: str) -> str:
        _, trait = self.language, figure.trait
        what = self.quoted(self.label(trait))
        if trait.kind == COLUMN:
            question = self.quoted(_.own(trait.label))
            return _(
                "At {place}, most people answered {question} with {what}.", place=place, question=question, what=what
            )
        if trait.kind == SITUATION or figure.is_searched:
            return _("At {place}, most reports mention {what}.", place=place, what=what)
        if trait.kind == CATEGORY:
            return _("At {place}, most reports come under {what}.", place=place, what=what)
        return _("At {place}, most reports tell of harassment {setting}.", place=place, setting=self.setting(trait))

    def glossary(self, traits: Iterable[Trait]) -> str:
        """Explain the built-in labels that are not everyday English. Their translations are everyday words."""
        _ = self.language
        unclear = [each for each in traits if is_built_in(each) and each.value in _NEED_EXPLAINING]
        meanings = [f"“{each.label}” means {FORMS[each.value].meaning}." for each in unclear]
        return " ".join(meanings) * (_.code == ENGLISH.code)

    def caution(self) -> str:
        """Say what a reader must bear in mind, and why the counts are not exact."""
        _, summary, sentences = self.language, self.summary, []
        if not summary.reports:
            return ""
        if summary.scope.period is None:
            sentences.append(_("Too few reports are dated to say how recent they are."))
        elif (months := (self.cover.written - summary.scope.period.last).days * 12 // 365) >= _OLD_MONTHS:
            years = _.ngettext("{count} year", "{count} years", months // 12)
            age = years if months >= 24 else _.ngettext("{count} month", "{count} months", months)
            sentences.append(_("Most dated reports are at least {age} old, so places may have changed.", age=age))
        sentences.append(
            _("Most reports were made on unusually busy days, as at workshops.") * summary.is_mostly_campaigns
        )
        return _joined([*sentences, self.not_all_incidents(), self.why_about()])

    def not_all_incidents(self) -> str:
        """Say that reports do not measure safety."""
        _ = self.language
        return _("These are reports, not all incidents: few reports do not make a place safe.")

    def why_about(self) -> str:
        """Say in one sentence why the counts are not exact."""
        _ = self.language
        return _("So that nobody can be recognised, counts are blurred on purpose, by 4 at most, and may not add up.")

    # Requests

    def requests(self) -> list[Asked]:
        """Word her requests, or else the suggested ones."""
        requests, started = picking.picked_requests(self.summary, self.cover), set[Place]()
        return [self.asked(each, started) for each in requests]

    def asked(self, request: Request, started: set[Place] | None = None) -> Asked:
        """Word one request. A place's hours are those of the list, and are given when it is first `started` at."""
        _, usual, reasons = self.language, ASKS.get(request.basis), []
        figure, start = picking.support(self.summary, self.cover, request.basis) if usual else (None, None)
        if figure and all(each.figure != figure for each in self.picked):
            reasons.append(self._share(figure))
        if start and start.time and started is not None and start not in started:
            started.add(start)
            place, when = self.name_in_sentence(start), self.usual(start.time)
            reasons.append(_("Start at {place}, where incidents are {when}.", place=place, when=when))
        elif start:
            reasons.append(_("Start at {place}.", place=self.name_in_sentence(start)))
        by = _("By {date}.", date=_.day(request.by)) if request.by else ""
        to, action = (_(usual.to), _(usual.action)) if usual else ("", "")
        return Asked(
            without_controls(request.to) or to, without_controls(request.action) or action, by, " ".join(reasons)
        )

    # Places

    def place_rows(self) -> list[tuple[str, list[PlaceRow]]]:
        """Word the list of places, in parts with their headings. The first needs none if it is the usual one."""
        _, summary = self.language, self.summary
        headings = {
            Group.STEADY: "",
            Group.BURST: _("Reported mostly on one or two days, as at a workshop"),
            Group.AREA: _("Areas in which reports are scattered"),
        }
        parts = [
            (headings[group], [self._place_row(rank, place) for rank, place in ranked])
            for group, ranked in groupby(enumerate(summary.listed, 1), lambda pair: pair[1].group)
        ]
        if summary.elsewhere:
            parts.append(("", [PlaceRow("", _("Elsewhere, or not tied to a place"), self.about(summary.elsewhere))]))
        return parts

    def _place_row(self, rank: int, place: Place) -> PlaceRow:
        _ = self.language
        facts = [self.usual(each) for each in (place.category, place.time) if each]
        facts += [_("few or no recent reports")] * place.is_quiet
        name = _("{place}, {city}", place=self.name(place), city=_.own(place.city)) if place.city else self.name(place)
        said = opening(_("; ").join(facts))
        return PlaceRow(_.number(rank), name, self.about(place.reports), self.years(place), said)

    def place_headers(self) -> PlaceRow:
        """Head the list of places. A column that would be empty has no header."""
        _, rows = self.language, [row for _heading, part in self.place_rows() for row in part]
        years, facts = any(row.years for row in rows), any(row.facts for row in rows)
        return PlaceRow("", _("Place"), _("Reports"), _("Mostly dated") * years, _("What is reported there") * facts)

    def under_the_list(self) -> str:
        """Say what the list of places does not show."""
        _ = self.language
        silence = _(
            "A place with few or no recent reports may be no safer: people may have stopped going there, or reporting."
        )
        return silence * any(place.is_quiet for place in self.summary.listed)

    # Notes

    @cached_property
    def printed_figures(self) -> list[Figure]:
        """Every figure that the charts, findings and requests use."""
        requests = [each.basis for each in picking.picked_requests(self.summary, self.cover) if each.basis in ASKS]
        behind = [
            *(each.figure for each in self.picked),
            *(picking.support(self.summary, self.cover, key).figure for key in requests),
        ]
        return list(dict.fromkeys(filter(None, [*self.summary.figures, *behind])))

    def predicted_note(self, figures: Iterable[Figure] | None = None) -> str:
        """Explain the mark on predicted counts, if there is one."""
        _ = self.language
        is_used = any(each.is_predicted for each in (self.printed_figures if figures is None else figures))
        note = _("Partly or wholly read from the stories by a computer model, which makes mistakes.")
        return f"{PREDICTED_MARK} {note}" * is_used

    def searched(self) -> str:
        """Say which figures come from a search. The words searched for stay private."""
        _ = self.language
        names = [self.quoted(self.label(each.trait)) for each in self.printed_figures if each.is_searched]
        return _("Found by searching the stories for certain words: {categories}.", categories=_.listed(names)) * bool(
            names
        )

    def credit(self) -> str:
        """Say what made the brief."""
        _ = self.language
        return _joined(
            [_("Made with SafeCity Explorer."), _("Translated by a language model.") * _.is_model_translated]
        )

    def source(self) -> str:
        """Say who made the reports, and whether anyone has checked them."""
        _ = self.language
        return {
            "none": _("People chose to make these reports, and nobody has verified them."),
            "some": _("People chose to make these reports, and the authors have verified some of them."),
            "all": _("People chose to make these reports, and the authors have verified them."),
        }[self.cover.verified]

    def method(self) -> list[str]:
        """Word the method and its limits, in paragraphs."""
        _, summary = self.language, self.summary
        if not summary.reports:
            return [self.source()]
        shows = _("They show where and what people reported, not how common harassment is.")
        privacy = _(
            "Nothing is mentioned unless at least {minimum} people reported it, so what is missing here may still "
            "happen. A person counts once in each figure. Reports that may concern a home or a relative are tied to "
            "no place.",
            minimum=_.number(summary.minimum),
        )
        compares = any(each.says in (Says.MORE_AT, Says.MORE_WITH) or each.month for each in self.picked)
        evidence = _("A difference is stated only where chance is an unlikely cause.") * compares
        from_text = _("The times come mostly from the stories' words, which mention the dark more than daylight.")
        how = _joined([self.searched(), from_text * (summary.times_from_text and bool(summary.table(TIME))), evidence])
        return list(filter(None, [f"{self.source()} {shows}", privacy, how]))


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
