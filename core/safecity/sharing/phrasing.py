"""A brief's names, amounts and times in one language. Every percentage is a ratio of two counts that it holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from safecity.phrases import clock, opening, shortened
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.clock import WEEKDAYS
from safecity.reports.display_names import TIME_NAMES, value_in_words
from safecity.sharing.language import ENGLISH, Language
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    MANY,
    MOST,
    NONE,
    SOME,
    WEEKEND,
    WITHHELD,
    WORKDAYS,
    Amount,
    Figure,
    Place,
    Summary,
)

PREDICTED_MARK = "*"
_NAME_LETTERS = 45


@dataclass(frozen=True)
class Phrases:
    """The parts from which a summary's sentences are made."""

    summary: Summary
    language: Language = ENGLISH

    def number(self, amount: Amount | None) -> str:
        """Write an amount, or a dash where there is none."""
        _ = self.language
        if isinstance(amount, int):
            return _.number(amount)
        words = {MOST: _("most"), MANY: _("many"), SOME: _("some"), NONE: _("none"), WITHHELD: _("withheld")}
        return words.get(amount or "", "–")

    def marked(self, figure: Figure) -> str:
        """Write a figure's amount, with a mark if the model had a part in it."""
        return self.number(figure.reports) + PREDICTED_MARK * figure.predicted

    def reports(self, amount: Amount) -> str:
        """Write an amount of reports."""
        _ = self.language
        if isinstance(amount, int):
            return _.ngettext("{count} report", "{count} reports", amount)
        return {MOST: _("most reports"), MANY: _("many reports"), NONE: _("no reports")}.get(amount, _("some reports"))

    def share(self, part: int, whole: int) -> str:
        """Write one count as a share of another, never rounded to none or all."""
        _ = self.language
        if part >= whole:
            return _("all")
        if not 0.005 <= part / whole < 0.995:
            return (
                _("under {share}", share=_.percent(0.01))
                if 2 * part < whole
                else _("over {share}", share=_.percent(0.99))
            )
        return _.percent(part / whole)

    def of_total(self, amount: Amount) -> str:
        """Write an amount as a number and share of all the reports."""
        _, total = self.language, self.summary.reports
        if not (isinstance(amount, int) and total):
            return self.reports(amount)
        return _("all the reports") if amount >= total else f"{self.reports(amount)} ({self.share(amount, total)})"

    def label(self, category: str) -> str:
        """Name a category for a chart."""
        return self.language(self.summary.categories.label(category))

    def category(self, category: str) -> str:
        """Name a category within a sentence."""
        if (label := self.label(category)) == self.summary.categories.label(category):
            return self.language.own(self.summary.categories.in_words(category))
        return label.partition(" (")[0].lower()

    def name(self, place: Place | str) -> str:
        """Name a place, given as such or by its key."""
        _ = self.language
        place = next(each for each in self.summary.places if each.key == place) if isinstance(place, str) else place
        name = place.name or _("Name withheld")
        if place.way:
            name = place.way._replace(origin=_.own(place.way.origin)).worded(_) + name.removeprefix(str(place.way))
        return _("Wider area: {place}", place=name) if place.wide else name

    def short_name(self, place: Place | str) -> str:
        """Give a place's name, cut to fit a sentence."""
        name = self.name(place)
        return self.language.own(shortened(name, _NAME_LETTERS))

    def time(self, key: str, *, short: bool = False) -> str:
        """Name a band, daypart, weekday or part of the week, for a heading."""
        _ = self.language
        if key in WEEKDAYS:
            return _.weekday(WEEKDAYS.index(key), short=short)
        own = {ALL_DAYS: _("All days"), ANY_TIME: _("Any time"), WORKDAYS: _("Monday to Friday")}
        return (own | {WEEKEND: _("Saturday or Sunday")}).get(key) or _(TIME_NAMES.get(key, ""))

    def hours(self, figure: Figure) -> str:
        """Say when a figure's reports happened, as it stands after "often"."""
        _ = self.language
        ends = [(clock(60 * each.start), clock(60 * (each[-1] % 24 + 1))) for each in figure.hours]
        stretches = [_("from {first} to {last}", first=first, last=last) for first, last in ends]
        return _.listed(stretches) or _(value_in_words(col.DAYPART, figure.time))

    def answer(self, figure: Figure) -> str:
        """Name the class of a circumstance, or the answer in one of the file's own columns, for a chart."""
        return figure.value if figure.table == "columns" else opening(self.language(figure.value))

    def ground(self) -> str:
        """Name the area or the cities that a brief covers, if any can be named."""
        _, scope = self.language, self.summary.scope
        names = [scope.area] if scope.area else scope.cities
        return _.listed([*map(_.own, names), *[_("elsewhere")] * (scope.elsewhere and not scope.area)])

    def period(self) -> str:
        """Say in a sentence when the reports happened, if enough are dated."""
        _, span = self.language, self.summary.scope.period
        if not span:
            return ""
        first, last = (_.month(day) if span.in_months else str(day.year) for day in (span.first, span.last))
        when = _("in {period}", period=first) if first == last else _("from {first} to {last}", first=first, last=last)
        return (
            _("They are dated mostly {when}.", when=when) if span.in_months else _("They are dated {when}.", when=when)
        )

    def limits(self) -> list[str]:
        """Say which filters narrow a brief."""
        _, filters = self.language, self.summary.scope.filters

        def either(items: Sequence[str]) -> str:
            return _.listed(items, either=True)

        parts = [
            either([self.category(name) for name in filters.categories]),
            either([self.time(time).lower() for time in filters.times]),
            _("from {month}", month=_.month(filters.since)) if filters.since else "",
            _("until {month}", month=_.month(filters.until)) if filters.until else "",
            either([self.time(day) for day in filters.values_of(col.WEEKDAY)]),
            *(
                f"{_(each.label).lower()}: {either([_(value) for value in values])}"
                for name, each in CIRCUMSTANCES.items()
                if (values := filters.values_of(name))
            ),
            _("a selection made by the authors") * self.summary.scope.narrower,
        ]
        return [part for part in parts if part]
