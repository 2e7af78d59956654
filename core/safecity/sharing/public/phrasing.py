"""A brief's names, amounts and times."""

from collections.abc import Iterable
from dataclasses import dataclass

from safecity.geography.local_names import town_name
from safecity.messages import ENGLISH, NOTHING, Language, Message, msg, plural
from safecity.phrases import (
    clock,
    in_a_row,
    in_quotes,
    isolated,
    listed,
    month_and_year,
    opening,
    report_count,
    weekday_name,
)
from safecity.reports.categories import FORMS, OTHER, TYPED_ANSWERS, name_for
from safecity.reports.circumstances import CIRCUMSTANCES, DAY, NIGHT
from safecity.reports.clock import BANDS, DAY_STARTS, EVENING_STARTS, WEEKDAYS
from safecity.reports.display_names import value_in_words
from safecity.sharing.summary import CATEGORY, COLUMN, SITUATION, TIME, WEEKDAY, Figure, Place, Summary, Trait, Usual

PREDICTED_MARK = "*"
_CONDITION = " (a condition)"
_STARTS = list(BANDS.values())
_HOURS = dict(zip(BANDS, zip(_STARTS, [*_STARTS[1:], _STARTS[0]], strict=True), strict=True))
_HOURS |= {DAY: (DAY_STARTS, EVENING_STARTS), NIGHT: (EVENING_STARTS, DAY_STARTS)}
_TIME_NAMES = {
    "morning": msg("Morning"),
    "afternoon": msg("Afternoon"),
    "evening": msg("Evening"),
    "night": msg("Night"),
    DAY: msg("Daytime"),
    NIGHT: msg("Evening or night"),
}
_CATCH_ALLS = {
    # Translators: the category of reports that fit no other.
    OTHER: msg("Other"),
    # Translators: the category of reports whose authors typed an answer that was not on the form's list.
    TYPED_ANSWERS: msg("Typed answers"),
}


@dataclass(frozen=True)
class Phrases:
    """The parts from which a summary's sentences are made."""

    summary: Summary
    language: Language = ENGLISH
    """The one that it is printed in. Its messages can be said in any."""

    def about(self, count: int, *, is_predicted: bool = False) -> Message:
        """Write a count, with a mark if the model had a part in it."""
        return marked(msg("about {count}", count=count), is_predicted)

    def reports(self, count: int, *, is_predicted: bool = False) -> Message:
        """Write a count of reports."""
        return marked(plural("about {count} report", "about {count} reports", count), is_predicted)

    def total(self) -> Message:
        """Write how many reports the brief covers."""
        total = self.summary.reports or 0
        return report_count(total) if self.summary.is_exact else self.reports(total)

    def amount(self, figure: Figure) -> Message:
        """Write a figure's count for a chart."""
        return self.about(figure.reports, is_predicted=figure.is_predicted)

    def label(self, trait: Trait) -> Message:
        """Name a trait for a chart. Her own words are never translated."""
        if trait.aspect == COLUMN:
            return isolated(trait.value)
        if trait.aspect == WEEKDAY:
            return opening(weekday_name(WEEKDAYS.index(trait.value)))
        if trait.aspect == TIME:
            return _with_hours(_TIME_NAMES[trait.value], trait.value)
        if trait.aspect not in (CATEGORY, SITUATION):
            return opening(self.setting(trait))
        if is_built_in(trait):
            return _or_as_spelled(FORMS[trait.value].plain_label, trait.label.removesuffix(_CONDITION))
        if trait.value in _CATCH_ALLS:
            return _or_as_spelled(_CATCH_ALLS[trait.value], trait.label)
        return isolated(trait.label)

    def quoted(self, trait: Trait) -> Message:
        """Put a trait's label in quotes, so that any wording of it can stand in a sentence."""
        return in_quotes(self.label(trait))

    def setting(self, trait: Trait) -> Message:
        """Word a time or a circumstance so that it can follow "harassment"."""
        if trait.aspect != TIME:
            return value_in_words(trait.aspect, trait.value)
        if trait.value in BANDS:
            return _between(_HOURS[trait.value])
        return _with_hours(value_in_words(TIME, trait.value), trait.value)

    def usual(self, usual: Usual) -> Message:
        """Say what is common at a place."""
        if usual.trait.aspect == TIME:
            when = _between(usual.hours) if usual.hours else self.setting(usual.trait)
            # Translators: {when} is such as "between 17:00 and 21:00" or "by day".
            return msg("mostly {when}", when=when) if usual.is_most else msg("often {when}", when=when)
        what = marked(self.quoted(usual.trait), usual.is_predicted)
        # Translators: {what} is a category in quotes.
        return msg("mostly {what}", what=what) if usual.is_most else msg("often {what}", what=what)

    def name(self, place: Place) -> Message:
        """Name a place."""
        if place.way:
            way = place.way.in_words
            # Translators: {way} is such as "2 km north of Pune", which already names one place.
            return way if place.name == str(place.way) else msg("Another place: {way}", way=way)
        if place.is_remainder:
            return msg("Elsewhere in {place}", place=place.name)
        return isolated(place.name)

    def name_with_city(self, place: Place) -> Message:
        """Name a place for a list, with its city if the brief covers several."""
        name = self.name(place)
        return msg("{place}, {city}", place=name, city=town_name(place.city)) if place.city else name

    def name_in_sentence(self, place: Place) -> Message:
        """Name a place after "at". A way to it is no name, and reads badly without quotes."""
        return in_quotes(self.name(place)) if place.way or place.is_remainder else self.name(place)

    def years(self, place: Place) -> str:
        """Give the years of most of a place's reports, if enough are dated."""
        if not place.years:
            return ""
        first, last = map(_year, place.years)
        # Translators: in the brief, both are years.
        return first if first == last else msg("{first} to {last}", first=first, last=last)

    def ground(self) -> Message:
        """Name the area or the cities that a brief covers, if any can be named."""
        scope = self.summary.scope
        return listed(
            [*map(isolated if scope.is_area else town_name, scope.ground), *[msg("elsewhere")] * scope.elsewhere]
        )

    def period(self) -> Message:
        """Say in a sentence when the reports happened, if enough are dated."""
        if not (span := self.summary.scope.period):
            return NOTHING
        first, last = (month_and_year(day) if span.in_months else _year(day.year) for day in (span.first, span.last))
        if first == last:
            # Translators: "they" are the reports, and {period} is a year, or a month with its year.
            return msg("They are dated mostly in {period}.", period=first)
        # Translators: "they" are the reports, and each value is a year, or a month with its year.
        return msg("They are dated mostly from {first} to {last}.", first=first, last=last)

    def limits(self) -> list[Message]:
        """Say which filters narrow a brief."""
        scope = self.summary.scope

        def name(trait: Trait) -> Message:
            if trait.aspect in (TIME, *CIRCUMSTANCES):
                return self.setting(trait)
            return self.quoted(trait) if trait.aspect == CATEGORY else self.label(trait)

        parts = [
            *(listed(map(name, traits), either=True) for traits in scope.limits),
            scope.since and msg("from {month}", month=month_and_year(scope.since)),
            scope.until and msg("until {month}", month=month_and_year(scope.until)),
            only_if(scope.narrower, msg("a selection made by the authors")),
        ]
        return [part for part in parts if part]


def only_if(condition: object, words: Message) -> Message:
    """Give a message if something holds, and else the empty one."""
    return words if condition else NOTHING


def marked(words: Message, is_predicted: bool) -> Message:
    """Put the mark after a figure that the model had a part in."""
    return Message(lambda language: language(words) + PREDICTED_MARK * is_predicted)


def bracketed(words: Message, remark: Message) -> Message:
    """Put a remark in brackets after some words."""
    return Message(lambda language: f"{language(words)} ({language(remark)})")


def with_semicolons(parts: Iterable[Message]) -> Message:
    """Join phrases that may hold commas."""
    held = list(parts)
    # Translators: stands between the parts of a list.
    semicolon = msg("; ")
    return Message(lambda language: in_a_row(held, language(semicolon)).said_in(language))


def is_built_in(trait: Trait) -> bool:
    """Tell whether a trait is a built-in category under its built-in label, however spelled."""
    return (
        trait.aspect == CATEGORY
        and trait.value in FORMS
        and name_for(trait.label.removesuffix(_CONDITION)) == trait.value
    )


def _or_as_spelled(built_in: str, label: str) -> Message:
    """Give a built-in label's translation, or where it has none, her file's spelling of it."""
    return Message(lambda language: said if (said := language(built_in)) != built_in else language.value(label))


def _year(year: int) -> Message:
    return Message(lambda _: str(year))


def _with_hours(name: Message, time: str) -> Message:
    first, last = (clock(60 * hour) for hour in _HOURS[time])
    # Translators: {time} is such as "Evening", and the others are times on the clock.
    return msg("{time} ({first} to {last})", time=name, first=first, last=last)


def _between(hours: tuple[int, int]) -> Message:
    # Translators: two times on the clock.
    return msg("between {first} and {last}", first=clock(60 * hours[0]), last=clock(60 * hours[1]))
