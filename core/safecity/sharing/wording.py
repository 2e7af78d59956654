"""The brief's sentences, in its language. They are made from the summary alone."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from safecity.analysis.discoveries import FELL
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.phrases import opening
from safecity.reports import columns as col
from safecity.reports.circumstances import NIGHT
from safecity.reports.display_names import value_in_words
from safecity.sharing.contents import TIMES
from safecity.sharing.cover import Cover, Request
from safecity.sharing.phrasing import PREDICTED_MARK, Phrases
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    CAMPAIGN,
    KEPT_OUT,
    LEADING,
    MOST,
    NONE,
    PREDICTED,
    UNANSWERED,
    UNPLACED,
    Figure,
    Place,
)

_PLACES_NAMED = 3


class Asked(NamedTuple):
    """A request as it is printed."""

    to: str
    action: str
    by: str = ""
    because: str = ""


@dataclass(frozen=True)
class Words(Phrases):
    """All that a brief says of a summary."""

    def title(self) -> str:
        """Give the title of a brief that has none of the user's."""
        _, ground = self.language, self.ground()
        return (
            _("Reports of sexual harassment in {place}", place=ground) if ground else _("Reports of sexual harassment")
        )

    def basis(self) -> str:
        """Say which reports a brief covers."""
        _, reports, ground = self.language, self.reports(self.summary.reports or NONE), self.ground()
        sentences = [
            _("Based on {reports} from {place}.", reports=reports, place=ground)
            if ground
            else _("Based on {reports}.", reports=reports),
            self.period(),
            _("Limited to: {limits}.", limits="; ".join(self.limits())) * bool(self.limits()),
            _("Only reports from public places are counted.") * bool(self.summary.scope.area),
            _("Several reports from one person count once in each figure.") * self.summary.by_people,
        ]
        return " ".join(filter(None, sentences))

    def key_findings(self, today: date) -> list[tuple[str, str]]:
        """Word the key findings, each with the question that it answers."""
        _, summary = self.language, self.summary
        untimed = summary.scope.filters.times or TIMES in summary.contents.without_parts
        found = {
            _("Where"): self._where(),
            _("What"): self._what(),
            _("When"): "" if untimed else self._when(),
            _("Stands out"): " ".join(self.claim(figure) for figure in summary.table("findings") if figure.place),
            _("Bear in mind"): self._caution(today),
        }
        return [(question, answer) for question, answer in found.items() if answer]

    def _where(self) -> str:
        _, top = self.language, self.summary.listed
        if not top:
            return _("No place can be singled out: too few reports that may be tied to a place share one.")
        names = _.listed(
            [self.short_name(each) for each in top[:_PLACES_NAMED] if each.wide == top[0].wide and each.name]
        )
        if self.summary.by_days:
            lead = _("Reported on the most days: {places}.", places=names)
        else:
            lead = _("Reported most often: {places}.", places=names)
        # A place whose name is withheld must not seem to rank below those that are named.
        is_whole = all(place.name for place in top[:_PLACES_NAMED])
        counts = [place.reports for place in top if isinstance(place.reports, int)]
        held = _("The list below accounts for {reports}.", reports=self.of_total(sum(counts)))
        sentences = [lead * is_whole, held * (len(counts) == len(top) and not self.summary.by_people)]
        return " ".join(filter(None, sentences))

    def _what(self) -> str:
        _, summary = self.language, self.summary
        leading = [
            each for each in summary.table("categories")[:LEADING] if each.category in summary.categories.leading
        ]
        items = _.listed(
            [
                _("{category} in {reports}", category=self.category(each.category), reports=self._of_answered(each))
                for each in leading
            ]
        )
        sentences = []
        if leading and len(summary.scope.filters.categories) == 1:
            sentences.append(_("People also describe {categories}.", categories=items))
        elif leading:
            sentences.append(_("People describe {categories}.", categories=items))
        for each in summary.table("circumstances", aspect=col.PLACE_TYPE)[:1]:
            setting = f"{_(value_in_words(each.aspect, each.value))} ({self._marked_reports(each)})"
            sentences.append(_("Where a story names its setting, that is most often {setting}.", setting=setting))
        return " ".join(sentences)

    def _marked_reports(self, figure: Figure) -> str:
        return self.reports(figure.reports) + PREDICTED_MARK * figure.predicted

    def _of_answered(self, figure: Figure) -> str:
        """A category's share is out of the reports for which it is known, unless their count is withheld."""
        _, answered = self.language, self.summary.amount("answered", category=figure.category, aspect="")
        if answered is None:
            return self.of_total(figure.reports) + PREDICTED_MARK * figure.predicted
        if not (isinstance(figure.reports, int) and isinstance(answered, int)):
            return self._marked_reports(figure)
        values = {
            "count": self.marked(figure),
            "reports": self.reports(answered),
            "share": self.share(figure.reports, answered),
        }
        return _("{count} of the {reports} that could answer ({share})", **values)

    def _when(self) -> str:
        _, summary = self.language, self.summary
        if ANY_TIME in summary.bands or not (bands := summary.table("times", weekdays=ALL_DAYS)):
            return _("Too few reports have a time that can be trusted to say at what hours it happens.")
        times = "; ".join(f"{self.time(each.time).lower()}: {self.reports(each.reports)}" for each in bands[:2])
        sentence = _("The busiest times are {times}.", times=times) if len(bands) > 2 else f"{opening(times)}."
        from_text = _("These times come mostly from the stories' words, which mention the dark more than daylight.")
        return f"{sentence} {from_text}" if summary.times_from_text else sentence

    def _caution(self, today: date) -> str:
        _, summary, sentences = self.language, self.summary, []
        if summary.scope.period is None:
            sentences.append(_("Too few reports are dated to say how recent they are."))
        elif (months := (today - summary.scope.period.last).days * 12 // 365) >= 3:
            years = _.ngettext("{count} year", "{count} years", months // 12)
            age = years if months >= 24 else _.ngettext("{count} month", "{count} months", months)
            sentences.append(_("Nearly all dated reports are at least {age} old, so places may have changed.", age=age))
        if unanswered := summary.amount("method", value=UNANSWERED):
            sentences.append(
                _("Neither tagged nor read, and so in no category: {reports}.", reports=self.of_total(unanswered))
            )
        if (campaign := summary.amount("method", value=CAMPAIGN)) and campaign != NONE:
            sentences.append(
                _("From unusually busy days, as at a workshop: {reports}.", reports=self.of_total(campaign))
            )
        return " ".join([*sentences, _("These are reports, not all incidents: few reports do not make a place safe.")])

    def finding(self, figure: Figure) -> str:
        """Word a finding, with no figure and no full stop."""
        _, place = self.language, figure.place and self.short_name(figure.place)
        category = figure.category and self.category(figure.category)
        if figure.month and figure.trend == FELL:
            return _(
                "The share of reports from {place} fell from {month}, which need not mean less harassment",
                place=place,
                month=_.month(figure.month),
            )
        if figure.month:
            return _("The share of reports from {place} rose from {month}", place=place, month=_.month(figure.month))
        if place and figure.time == NIGHT:
            return _(
                "Reports at {place} are more often from the evening or night than elsewhere in the city", place=place
            )
        if place:
            return _(
                "Reports at {place} are more often about {category} than elsewhere in the city",
                place=place,
                category=category,
            )
        setting = _(value_in_words(figure.aspect, figure.value))
        return _(
            "Reports of {category} more often tell of harassment {setting} than others do",
            category=category,
            setting=setting,
        )

    def claim(self, figure: Figure) -> str:
        """Word a finding with the count behind it, out of the same reports as in the app."""
        _, summary = self.language, self.summary
        if figure.place:
            whole = None if figure.trend else summary.amount("places", place=figure.place)
        else:
            whole = summary.amount("answered", category=figure.category, aspect=figure.aspect)
        support = self._marked_reports(figure)
        if figure.trend:
            support = (
                _("before then: {reports}", reports=support)
                if figure.trend == FELL
                else _("since then: {reports}", reports=support)
            )
        elif isinstance(whole, int):
            values = {"count": self.marked(figure), "reports": self.reports(whole)}
            support = (
                _("{count} of {reports}", **values)
                if figure.place
                else _("{count} of the {reports} that say", **values)
            )
        return _("{finding} ({support}).", finding=self.finding(figure), support=support)

    def about(self, place: Place) -> list[str]:
        """List what may be said of one place."""
        _, summary = self.language, self.summary
        days = _.ngettext("on {count}+ day", "on {count}+ days", place.days) if place.days else ""
        few_days = _("on few days") if summary.by_days and isinstance(place.reports, int) else ""
        categories = summary.table("place_categories", place=place.key)
        facts = [f"{self.category(each.category)} ({self.marked(each)})" for each in categories]
        for each in summary.table("place_times", place=place.key):
            count = f" ({self.number(each.reports)})" * isinstance(each.reports, int)
            facts.append(self._usual_time(each) + count)
        return [fact for fact in (days or few_days, *facts) if fact]

    def _usual_time(self, figure: Figure) -> str:
        _, when = self.language, self.hours(figure)
        return _("mostly {when}", when=when) if figure.reports == MOST else _("often {when}", when=when)

    def under_the_list(self) -> str:
        """Say how the places are ranked, and which reports are at none."""
        _, summary = self.language, self.summary
        sentences = [
            _("Ranked by the number of days with reports, so that one busy day cannot lead the list.")
            if summary.by_days
            else _("Ranked by reports, as most have no date."),
            _("Wider areas come last, and count only reports at places too small to list.")
            * any(place.wide for place in summary.listed),
        ]
        if (unplaced := summary.amount("method", value=UNPLACED)) and unplaced != NONE:
            sentences.append(_("No usable location: {reports}.", reports=self.of_total(unplaced)))
        if (private := summary.amount("method", value=KEPT_OUT)) and private != NONE:
            sentences.append(
                _("Counted at no place, in case they concern a home: {reports}.", reports=self.of_total(private))
            )
        if not any(place.cell for place in summary.places):
            sentences.append(_("These places are known by name only, may differ in size, and cannot be mapped."))
        return " ".join(filter(None, sentences))

    def readings(self) -> str:
        """Name the types of harassment that only the model finds, if any can be shown."""
        _ = self.language
        found = [f"{self.category(each.category)} ({self.marked(each)})" for each in self.summary.table("readings")]
        return _(
            "Not among the tags, but read in the stories by a model: {categories}.", categories=_.listed(found)
        ) * bool(found)

    def searched(self) -> str:
        """Say which of the categories come from a search. The words searched for stay private."""
        _, summary = self.language, self.summary
        shown = {figure.category for figure in summary.figures} | set(summary.scope.filters.categories)
        names = [self.category(name) for name, each in summary.categories.items() if each.search and name in shown]
        return _("Found by searching the stories for certain words: {categories}.", categories=_.listed(names)) * bool(
            names
        )

    def predicted_note(self) -> str:
        """Explain the mark on predicted counts, if there is one."""
        _ = self.language
        is_used = any(figure.predicted for figure in self.summary.figures)
        note = _("Partly or wholly read from the stories by a model, which makes mistakes.")
        return f"{PREDICTED_MARK} {note}" * is_used

    def requests(self, cover: Cover) -> list[Asked]:
        """Word her requests, or else the suggested ones, or else two that need no figures."""
        _, suggested = self.language, [Request(basis=each.request) for each in self.summary.table("requests", place="")]
        if cover.requests is not None or suggested:
            return [self.asked(each) for each in (suggested if cover.requests is None else cover.requests)]
        return [
            Asked(
                _("The police and those who run public places"),
                _("Offer a confidential way to report harassment, make it known, and say what follows a report."),
            ),
            Asked(
                _("Transport operators, schools and employers"), _("Train staff to step in and to record complaints.")
            ),
        ]

    def asked(self, request: Request) -> Asked:
        """Word one request. Its hours are those that the list gives for the place at which it is to start."""
        _, summary, usual = self.language, self.summary, REQUESTS.get(request.basis)
        reasons = []
        for figure in summary.table("requests", request=request.basis) if usual else ():
            if not figure.place:
                reasons.append(
                    _(
                        "Because {reports} {reason}.",
                        reports=self.of_total(figure.reports),
                        reason=_(REQUESTS[figure.request].because),
                    )
                )
                continue
            reasons.append(_("Start at {place}.", place=self.short_name(figure.place)))
            reasons += [
                _("Reports there are {when}.", when=self._usual_time(each))
                for each in summary.table("place_times", place=figure.place)
            ]
        by = _("By {date}.", date=_.day(request.by)) if request.by else ""
        to, action = (_(usual.to), _(usual.action)) if usual else ("", "")
        return Asked(request.to or to, request.action or action, by, " ".join(reasons))

    def source(self, verified: str) -> str:
        """Say who made the reports, and whether anyone has checked them."""
        _ = self.language
        return {
            "none": _("People chose to make these reports, and nobody has verified them."),
            "some": _("People chose to make these reports, and the authors have verified some of them."),
            "all": _("People chose to make these reports, and the authors have verified them."),
        }[verified]

    def method(self, verified: str) -> list[tuple[str, str]]:
        """Word the method and its limits, each paragraph under its topic."""
        _, summary = self.language, self.summary
        predicted = summary.amount("method", value=PREDICTED) or NONE
        labels = [
            _("No category in the chart came from a model.")
            if predicted == NONE
            else _(
                "With a category from a language model and not from a person: {reports}.",
                reports=self.of_total(predicted),
            ),
            _("Circumstances are the model's reading wherever the source gives none.") * summary.contents.predictions,
            self.searched(),
        ]
        shows = _(
            "They show where and what people reported, not how common harassment is. Copies count once, and false map "
            "points and clock times are set aside."
        )
        evidence = _(
            "Nobody counts passers-by, so a place is compared only with the rest of its city. Comparisons count a "
            "place and day once, and are stated only if chance is an unlikely cause."
        )
        privacy = _(
            "There is no story, exact point or exact time here. A count under {minimum} is withheld, and so is any "
            "other from which one could be worked out, so a blank does not mean none. Reports that may concern a "
            "home or a relative count towards no place.",
            minimum=_.number(summary.minimum),
        )
        return [
            (_("Source."), f"{self.source(verified)} {shows}"),
            (_("Labels."), " ".join(filter(None, labels))),
            (_("Evidence."), evidence),
            (_("Privacy."), privacy),
        ]
