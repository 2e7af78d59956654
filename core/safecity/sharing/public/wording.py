"""The brief's sentences. The page, the Word file and the pictures all print these."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

from safecity.analysis.patterns.asks import ASKS, CAMPUS, COUNCIL, POLICE, PUBLIC, TRANSPORT
from safecity.messages import ENGLISH, NOTHING, Message, msg, plural, without_controls
from safecity.phrases import as_percent, in_quotes, listed, month_and_year, number, opening, sentences
from safecity.reports.categories import FORMS
from safecity.sharing.cover import LIMITS, Cover
from safecity.sharing.public.phrasing import (
    PREDICTED_MARK,
    Phrases,
    bracketed,
    is_built_in,
    marked,
    only_if,
    with_semicolons,
)
from safecity.sharing.public.picking import COMPARING, Picks
from safecity.sharing.summary import (
    CATEGORY,
    COLUMN,
    FROM_CORPUS,
    FROM_SAMPLE,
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

TERMS = {
    FROM_CORPUS: msg(
        "Made from the Safecity research corpus. These are real survivors' stories, published for research only. Ask "
        "Safecity (Red Dot Foundation) for permission before you use them. SafeCity Explorer is not affiliated with "
        "Safecity."
    ),
    FROM_SAMPLE: msg(
        "Made from an invented sample: a language model wrote these reports and places. None of it happened."
    ),
}
_NAMED = 3
_FOR_A_PERCENTAGE = 100
"""Out of fewer reports, the noise would move a share by many points."""
_FOR_WHOLE_POINTS = 400
"""Out of fewer, it moves a share by more than a point, so shares are rounded to five as counts are."""
_OLD_MONTHS = 6
_NEED_EXPLAINING = ("commenting", "ogling", "catcalling")


class Asked(NamedTuple):
    """A request as it is printed."""

    to: str
    action: str
    by: Message
    because: Message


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

    @cached_property
    def picks(self) -> Picks:
        """The findings and requests that it prints, and the others on offer."""
        return Picks(self.summary, self.cover)

    def title(self) -> str:
        """Give the user's title, or else the usual one."""
        ground = self.ground()
        usual = msg("Reports of sexual harassment in {place}", place=ground)
        fits = ground and len(self.language(usual)) <= LIMITS["title"]
        return without_controls(self.cover.title).strip() or (usual if fits else msg("Reports of sexual harassment"))

    def audience(self) -> Message:
        """Say whom the brief is for."""
        return {
            POLICE: msg("A brief for the police"),
            TRANSPORT: msg("A brief for transport operators"),
            COUNCIL: msg("A brief for the council"),
            CAMPUS: msg("A brief for the campus"),
            PUBLIC: msg("A brief for the public"),
        }[self.cover.audience]

    def own(self, name: str) -> str:
        """Give her organisation, note or contact line as it is printed."""
        return without_controls(
            "\n".join(self.cover.note_lines) if name == "note" else getattr(self.cover, name)
        ).strip()

    def contact(self) -> Message:
        """Word the contact line, if she gave one."""
        return msg("Contact: {contact}", contact=self.own("contact")) if self.own("contact") else NOTHING

    def terms(self) -> list[Message]:
        """Give what must be said of where the reports came from."""
        return [TERMS[origin] for origin in self.summary.origins]

    def basis(self) -> Message:
        """Say which reports a brief covers. They are "from" a place only if every one is."""
        scope = self.summary.scope
        if not self.summary.reports:
            return NOTHING
        return sentences(
            # Translators: {reports} is such as "about 40 reports", and {place} lists cities or an area.
            msg("Based on {reports} from {place}.", reports=self.total(), place=self.ground())
            if scope.is_whole_ground and scope.ground
            else msg("Based on {reports}.", reports=self.total()),
            self.period(),
            only_if(self.limits(), msg("Limited to: {limits}.", limits=with_semicolons(self.limits()))),
            only_if(scope.is_area, msg("Only reports from public places are counted.")),
        )

    # Findings

    @cached_property
    def findings(self) -> list[tuple[Message, Message]]:
        """Each finding's claim and support, or why there are none. A label is explained where it first stands."""
        if not self.summary.reports:
            few = msg("There are too few reports to give any figure without risk of identifying someone.")
            why = msg(
                "Few reports do not make a place safe. People report when they know how to, and trust what will follow."
            )
            return [(few, why)]
        said = []
        explained = set[Trait]()
        for finding in self.picks.findings:
            figures = self.summary.leading[:_NAMED] if finding.says == Says.CATEGORIES else [finding.figure]
            named = [finding.category, *(each and each.trait for each in figures)]
            new = [each for each in named if each and each not in explained]
            said.append((self.claim(finding), sentences(self._support(finding), self.glossary(new))))
            explained.update(new)
        return said

    def claim(self, finding: Finding) -> Message:
        """Say a finding in one sentence."""
        figure = finding.figure
        place = self.name_in_sentence(self.summary.place(finding.place)) if finding.place else NOTHING
        if finding.month:
            values = {"place": place, "month": month_and_year(finding.month)}
            if finding.says == Says.ROSE:
                return msg("Since {month}, a larger share of the reports has come from {place}.", **values)
            return msg("Since {month}, a smaller share of the reports has come from {place}.", **values)
        if not figure:
            return self._places() if finding.says == Says.PLACES else self._categories()
        if finding.says == Says.SHARE:
            return self._share(figure)
        if finding.category:
            # Translators: {what} is a category in quotes, and {setting} is such as "in a park" or "by a group".
            claim = msg(
                "Reports of {what} tell of harassment {setting} more often than other reports do.",
                what=self.quoted(finding.category),
                setting=self.setting(figure.trait),
            )
        elif finding.says == Says.MORE_AT:
            what = self.quoted(figure.trait)
            claim = msg("{what} is reported more often at {place} than elsewhere in the city.", what=what, place=place)
        else:
            claim = self._mostly_at(figure, place)
        return marked(claim, figure.is_predicted)

    def _support(self, finding: Finding) -> Message:
        if finding.says == Says.FELL:
            return msg("That need not mean less harassment: people may have stopped going there, or stopped reporting.")
        if finding.says == Says.PLACES:
            quiet = listed(self.name_in_sentence(each) for each in self.summary.foremost[:_NAMED] if each.is_quiet)
            silence = msg(
                "Few or no recent reports are from {places}, which does not show that harassment has stopped there.",
                places=quiet,
            )
            return only_if(quiet, silence)
        return self._out_of(finding.figure) if finding.figure and finding.says == Says.SHARE else NOTHING

    def _places(self) -> Message:
        first = [(self.name_in_sentence(each), self.reports(each.reports)) for each in self.summary.foremost[:_NAMED]]
        if len(first) == 1:
            return opening(msg("{reports} are from {place}.", place=first[0][0], reports=first[0][1]))
        return opening(msg("The places reported most include {places}.", places=listed(starmap(bracketed, first))))

    def _categories(self) -> Message:
        items = (
            bracketed(self.quoted(each.trait), self.reports(each.reports, is_predicted=each.is_predicted))
            for each in self.summary.leading[:_NAMED]
        )
        return msg("What people report most includes {categories}.", categories=listed(items))

    def _share(self, figure: Figure) -> Message:
        trait = figure.trait
        if trait[:2] == (SITUATION, NO_POLICE) and figure.is_most:
            return msg("Most people who say whether they went to the police did not go.")
        reports = self.reports(figure.reports, is_predicted=figure.is_predicted)
        what = self.quoted(trait)
        is_most = figure.is_most and figure.among == Among.ALL
        if trait.aspect == COLUMN:
            question = in_quotes(trait.label)
            if figure.is_most:
                return msg("Of those who answered {question}, most said {what}.", question=question, what=what)
            return msg(
                "The answer to {question} is {what} in {reports}.", question=question, what=what, reports=reports
            )
        if trait.aspect not in (CATEGORY, SITUATION):
            setting = self.setting(trait)
            if is_most:
                # Translators: {setting} is such as "in a park", "by a group" or "between 17:00 and 21:00".
                return msg("Most reports tell of harassment {setting}.", setting=setting)
            if trait.aspect == TIME and self._leads_clearly(figure):
                return msg("Harassment is reported most often {setting} ({reports}).", setting=setting, reports=reports)
            return opening(msg("{reports} tell of harassment {setting}.", reports=reports, setting=setting))
        if trait.aspect == SITUATION or figure.is_searched:
            if is_most:
                # Translators: {what} is a label in quotes, such as “In a crowd”.
                return msg("Most reports mention {what}.", what=what)
            return opening(msg("{reports} mention {what}.", reports=reports, what=what))
        if is_most:
            # Translators: {what} is a category in quotes.
            return msg("Most reports come under {what}.", what=what)
        return opening(msg("{reports} come under {what}.", reports=reports, what=what))

    def _leads_clearly(self, figure: Figure) -> bool:
        """Tell whether a count is two steps above the others of its aspect, which no noise could bring about."""
        others = [each.reports for each in self.summary.table(figure.trait.aspect) if each != figure]
        return figure.reports >= max(others, default=self.summary.minimum) + 2 * STEP

    def _out_of(self, figure: Figure) -> Message:
        """Give the count that "most" rests on, or the base of a count."""
        is_of_all = figure.among == Among.ALL
        whole = self.total() if is_of_all else self.reports(figure.out_of)
        has_own_base = figure.trait.aspect == COLUMN or figure.trait[:2] == (SITUATION, NO_POLICE)
        if figure.is_most and (is_of_all or has_own_base):
            # Translators: {part} is such as "about 25", and {reports} such as "about 40 reports".
            return msg("That is {part} out of {reports}.", part=self.amount(figure), reports=whole)
        if is_of_all:
            share = figure.reports / figure.out_of
            is_telling = figure.out_of >= _FOR_A_PERCENTAGE and 0.01 <= share < 1
            step = 0.05 if figure.out_of < _FOR_WHOLE_POINTS and 0.1 <= share <= 0.9 else 0.01
            rounded = as_percent(step * round(share / step))
            return only_if(is_telling, msg("That is about {share} of all the reports.", share=rounded))
        return {
            Among.TAGGED: msg("That is out of {reports} that were given a category.", reports=whole),
            Among.READ: msg("That is out of {reports} that could be read.", reports=whole),
            Among.ANSWERED: msg("That is out of {reports} that answer this.", reports=whole),
            Among.TIMED: msg("That is out of {reports} that give a time.", reports=whole),
        }[figure.among]

    def _mostly_at(self, figure: Figure, place: Message) -> Message:
        trait = figure.trait
        what = self.quoted(trait)
        if trait.aspect == COLUMN:
            question = in_quotes(trait.label)
            return msg(
                "At {place}, most people answered {question} with {what}.", place=place, question=question, what=what
            )
        if trait.aspect == SITUATION or figure.is_searched:
            return msg("At {place}, most reports mention {what}.", place=place, what=what)
        if trait.aspect == CATEGORY:
            return msg("At {place}, most reports come under {what}.", place=place, what=what)
        return msg("At {place}, most reports tell of harassment {setting}.", place=place, setting=self.setting(trait))

    def glossary(self, traits: Iterable[Trait]) -> str:
        """Explain the built-in labels that are not everyday English. Their translations are everyday words."""
        unclear = [each for each in traits if is_built_in(each) and each.value in _NEED_EXPLAINING]
        meanings = [f"“{each.label}” means {FORMS[each.value].meaning}." for each in unclear]
        return " ".join(meanings) * (self.language.code == ENGLISH.code)

    def caution(self) -> Message:
        """Say what a reader must bear in mind, and why the counts are not exact."""
        summary = self.summary
        notes = []
        if not summary.reports:
            return NOTHING
        if summary.scope.period is None:
            notes.append(msg("Too few reports are dated to say how recent they are."))
        elif (months := (self.cover.written - summary.scope.period.last).days * 12 // 365) >= _OLD_MONTHS:
            years = plural("{count} year", "{count} years", months // 12)
            age = years if months >= 24 else plural("{count} month", "{count} months", months)
            # Translators: {age} is such as "8 months" or "3 years".
            notes.append(msg("Most dated reports are at least {age} old, so places may have changed.", age=age))
        if summary.is_mostly_campaigns:
            notes.append(msg("Most reports were made on unusually busy days, as at workshops."))
        return sentences(*notes, self.not_all_incidents(), self.why_about())

    def not_all_incidents(self) -> Message:
        """Say that reports do not measure safety."""
        return msg("These are reports, not all incidents: few reports do not make a place safe.")

    def why_about(self) -> Message:
        """Say in one sentence why the counts are not exact."""
        return msg("So that nobody can be recognised, counts are blurred on purpose, by 4 at most, and may not add up.")

    # Requests

    @cached_property
    def requests(self) -> list[Asked]:
        """Her requests, or else the suggested ones. A place's hours are given where it is first named."""
        asked = []
        started = set[Place]()
        printed = [each.figure for each in self.picks.findings]
        for request in self.picks.requests:
            ask = ASKS.get(request.basis)
            figure, start = (self.picks.figure_behind(ask), self.picks.start_of(ask)) if ask else (None, None)
            reasons = [self._share(figure)] if figure and figure not in printed else []
            if start and start.time and start not in started:
                started.add(start)
                place = self.name_in_sentence(start)
                when = self.usual(start.time)
                # Translators: {when} is such as "mostly between 17:00 and 21:00".
                reasons.append(msg("Start at {place}, where incidents are {when}.", place=place, when=when))
            elif start:
                reasons.append(msg("Start at {place}.", place=self.name_in_sentence(start)))
            # Translators: the day by which a request should be met.
            by = msg("By {date}.", date=request.by) if request.by else NOTHING
            asked.append(Asked(*request.words, by, sentences(*reasons)))
        return asked

    # Places

    @cached_property
    def place_table(self) -> tuple[PlaceRow, list[tuple[str, list[PlaceRow]]]]:
        """The list of places: its headers, blank for a column with nothing in it, and its parts with their headings."""
        headings = {
            Group.STEADY: "",
            Group.BURST: msg("Reported mostly on one or two days, as at a workshop"),
            Group.AREA: msg("Areas in which reports are scattered"),
        }
        parts = dict[str, list[PlaceRow]]()
        for rank, place in enumerate(self.summary.listed, 1):
            facts = [self.usual(each) for each in (place.category, place.time) if each]
            said = opening(with_semicolons(facts + [msg("few or no recent reports")] * place.is_quiet))
            row = PlaceRow(number(rank), self.name_with_city(place), self.about(place.reports), self.years(place), said)
            parts.setdefault(headings[place.group], []).append(row)
        years, told = (any(row[at] for rows in parts.values() for row in rows) for at in (-2, -1))
        # Translators: these head the columns of the years of a place's reports, and of what they tell.
        dated, there = msg("Mostly dated"), msg("What is reported there")
        headers = PlaceRow("", msg("Place"), msg("Reports"), only_if(years, dated), only_if(told, there))
        rest = PlaceRow("", msg("Elsewhere, or not tied to a place"), self.about(self.summary.elsewhere or 0))
        return headers, [*parts.items(), *[("", [rest])] * bool(self.summary.elsewhere)]

    def under_the_list(self) -> Message:
        """Say what the list of places does not show."""
        silence = msg(
            "A place with few or no recent reports may be no safer: people may have stopped going there, or reporting."
        )
        return only_if(any(place.is_quiet for place in self.summary.listed), silence)

    # Notes

    @cached_property
    def printed_figures(self) -> list[Figure]:
        """Every figure that the charts, findings and requests use."""
        behind = [self.picks.figure_behind(ASKS[each.basis]) for each in self.picks.requests if each.basis in ASKS]
        figures = [*self.summary.figures, *(each.figure for each in self.picks.findings), *behind]
        return list(dict.fromkeys(filter(None, figures)))

    def predicted_note(self, figures: Iterable[Figure] | None = None) -> Message:
        """Explain the mark on predicted counts, if there is one."""
        is_used = any(each.is_predicted for each in (self.printed_figures if figures is None else figures))
        note = msg("Partly or wholly read from the stories by a computer model, which makes mistakes.")
        return only_if(is_used, sentences(PREDICTED_MARK, note))

    def searched(self) -> Message:
        """Say which figures come from a search. The words searched for stay private."""
        names = [self.quoted(each.trait) for each in self.printed_figures if each.is_searched]
        found = msg("Found by searching the stories for certain words: {categories}.", categories=listed(names))
        return only_if(names, found)

    def credit(self) -> Message:
        """Say what made the brief."""
        by_a_model = only_if(self.language.is_model_translated, msg("Translated by a language model."))
        return sentences(msg("Made with SafeCity Explorer."), by_a_model)

    def source(self) -> Message:
        """Say who made the reports, and whether anyone has checked them."""
        return {
            "none": msg("People chose to make these reports, and nobody has verified them."),
            "some": msg("People chose to make these reports, and the authors have verified some of them."),
            "all": msg("People chose to make these reports, and the authors have verified them."),
        }[self.cover.verified]

    def method(self) -> list[Message]:
        """Word the method and its limits, in paragraphs."""
        summary = self.summary
        if not summary.reports:
            return [self.source()]
        shows = msg("They show where and what people reported, not how common harassment is.")
        privacy = msg(
            "Nothing is mentioned unless at least {minimum} people reported it, so what is missing here may still "
            "happen. A person counts once in each figure. Reports that may concern a home or a relative are tied to "
            "no place.",
            minimum=summary.minimum,
        )
        compares = any(each.says in COMPARING or each.month for each in self.picks.findings)
        evidence = only_if(compares, msg("A difference is stated only where chance is an unlikely cause."))
        from_text = msg("The times come mostly from the stories' words, which mention the dark more than daylight.")
        how = sentences(self.searched(), only_if(summary.times_from_text and summary.table(TIME), from_text), evidence)
        return list(filter(None, [sentences(self.source(), shows), privacy, how]))
