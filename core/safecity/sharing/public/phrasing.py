"""A brief's names, amounts and times in one language."""

from dataclasses import dataclass

from safecity.phrases import clock, opening
from safecity.reports.categories import FORMS, name_for
from safecity.reports.circumstances import CIRCUMSTANCES, DAY, NIGHT
from safecity.reports.clock import BANDS, DAY_STARTS, EVENING_STARTS, WEEKDAYS
from safecity.reports.display_names import value_in_words
from safecity.sharing.public.language import ENGLISH, Language
from safecity.sharing.summary import CATEGORY, COLUMN, SITUATION, TIME, WEEKDAY, Figure, Place, Summary, Trait, Usual

PREDICTED_MARK = "*"
_CONDITION = " (a condition)"
_STARTS = list(BANDS.values())
_HOURS = dict(zip(BANDS, zip(_STARTS, [*_STARTS[1:], _STARTS[0]], strict=True), strict=True))
_HOURS |= {DAY: (DAY_STARTS, EVENING_STARTS), NIGHT: (EVENING_STARTS, DAY_STARTS)}


@dataclass(frozen=True)
class Phrases:
    """The parts from which a summary's sentences are made."""

    summary: Summary
    language: Language = ENGLISH

    def about(self, count: int, *, is_predicted: bool = False) -> str:
        """Write a count, with a mark if the model had a part in it."""
        _ = self.language
        return _("about {count}", count=_.number(count)) + PREDICTED_MARK * is_predicted

    def reports(self, count: int, *, is_predicted: bool = False) -> str:
        """Write a count of reports."""
        _ = self.language
        return _.ngettext("about {count} report", "about {count} reports", count) + PREDICTED_MARK * is_predicted

    def total(self) -> str:
        """Write how many reports the brief covers."""
        _, total = self.language, self.summary.reports or 0
        return _.ngettext("{count} report", "{count} reports", total) if self.summary.is_exact else self.reports(total)

    def amount(self, figure: Figure) -> str:
        """Write a figure's count for a chart."""
        return self.about(figure.reports, is_predicted=figure.is_predicted)

    def label(self, trait: Trait) -> str:
        """Name a trait for a chart. Her own words are never translated."""
        _ = self.language
        if trait.kind == COLUMN:
            return _.own(trait.value)
        if trait.kind == WEEKDAY:
            return opening(_.weekday(WEEKDAYS.index(trait.value)))
        if trait.kind == TIME:
            names = {"morning": _("Morning"), "afternoon": _("Afternoon"), "evening": _("Evening"), "night": _("Night")}
            names |= {DAY: _("Daytime"), NIGHT: _("Evening or night")}
            first, last = (clock(60 * hour) for hour in _HOURS[trait.value])
            return _("{time} ({first} to {last})", time=names[trait.value], first=first, last=last)
        if trait.kind not in (CATEGORY, SITUATION):
            return opening(self.setting(trait))
        built_in = (
            FORMS[trait.value].label
            if is_built_in(trait)
            else trait.label * (trait.kind == SITUATION or bool(trait.situation))
        )
        built_in = built_in.removesuffix(_CONDITION)
        return _(built_in) if _(built_in) != built_in else _.own(trait.label.removesuffix(_CONDITION))

    def quoted(self, words: str) -> str:
        """Put a label in quotes, so that any wording of it can stand in a sentence."""
        _ = self.language
        return _("“{words}”", words=words)

    def setting(self, trait: Trait) -> str:
        """Word a time or a circumstance so that it can follow "harassment"."""
        _ = self.language
        if trait.kind != TIME:
            return _(value_in_words(trait.kind, trait.value))
        if trait.value in BANDS:
            return self._between(_HOURS[trait.value])
        first, last = (clock(60 * hour) for hour in _HOURS[trait.value])
        return _("{time} ({first} to {last})", time=_(value_in_words(TIME, trait.value)), first=first, last=last)

    def _between(self, hours: tuple[int, int]) -> str:
        _ = self.language
        return _("between {first} and {last}", first=clock(60 * hours[0]), last=clock(60 * hours[1]))

    def usual(self, usual: Usual) -> str:
        """Say what is common at a place."""
        _ = self.language
        if usual.trait.kind == TIME:
            when = self._between(usual.hours) if usual.hours else self.setting(usual.trait)
            return _("mostly {when}", when=when) if usual.is_most else _("often {when}", when=when)
        what = self.quoted(self.label(usual.trait)) + PREDICTED_MARK * usual.is_predicted
        return _("mostly {what}", what=what) if usual.is_most else _("often {what}", what=what)

    def name(self, place: Place | str) -> str:
        """Name a place, given as such or by its key."""
        _ = self.language
        place = self.summary.place(place) if isinstance(place, str) else place
        if place.way:
            way = place.way._replace(origin=_.own(place.way.origin)).worded(_)
            return way if place.name == str(place.way) else _("Another place: {way}", way=way)
        return _("Elsewhere in {place}", place=_.own(place.name)) if place.is_remainder else _.own(place.name)

    def name_in_sentence(self, place: Place | str) -> str:
        """Name a place after "at". A way to it is no name, and reads badly without quotes."""
        place = self.summary.place(place) if isinstance(place, str) else place
        return self.quoted(self.name(place)) if place.way or place.is_remainder else self.name(place)

    def years(self, place: Place) -> str:
        """Give the years of most of a place's reports, if enough are dated."""
        _ = self.language
        if not place.years:
            return ""
        first, last = place.years
        return str(first) if first == last else _("{first} to {last}", first=first, last=last)

    def ground(self) -> str:
        """Name the area or the cities that a brief covers, if any can be named."""
        _, scope = self.language, self.summary.scope
        return _.listed([*map(_.own, scope.ground), *[_("elsewhere")] * scope.elsewhere])

    def period(self) -> str:
        """Say in a sentence when the reports happened, if enough are dated."""
        _, span = self.language, self.summary.scope.period
        if not span:
            return ""
        first, last = (_.month(day) if span.in_months else str(day.year) for day in (span.first, span.last))
        if first == last:
            return _("They are dated mostly in {period}.", period=first)
        return _("They are dated mostly from {first} to {last}.", first=first, last=last)

    def limits(self) -> list[str]:
        """Say which filters narrow a brief."""
        _, scope = self.language, self.summary.scope

        def limit(traits: tuple[Trait, ...]) -> str:
            names = [self.setting(each) if each.kind in (TIME, *CIRCUMSTANCES) else self.label(each) for each in traits]
            quoted = [self.quoted(name) if traits[0].kind == CATEGORY else name for name in names]
            return _.listed(quoted, either=True)

        parts = [
            *map(limit, scope.limits),
            _("from {month}", month=_.month(scope.since)) if scope.since else "",
            _("until {month}", month=_.month(scope.until)) if scope.until else "",
            _("a selection made by the authors") * scope.narrower,
        ]
        return [part for part in parts if part]


def is_built_in(trait: Trait) -> bool:
    """Tell whether a trait is a built-in category under its built-in label, however spelled."""
    return (
        trait.kind == CATEGORY
        and trait.value in FORMS
        and name_for(trait.label.removesuffix(_CONDITION)) == trait.value
    )
