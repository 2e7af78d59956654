"""Numbers, dates and lists as messages, which Babel writes as each language does."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from datetime import date, time
from typing import TYPE_CHECKING, Any

import regex
from babel.dates import format_date, format_skeleton, format_time, get_day_names
from babel.lists import format_list
from babel.numbers import format_percent

from safecity.messages import Message, msg, msg_as, plural

if TYPE_CHECKING:
    import pandas as pd


def number(value: float) -> Message:
    """Write a number by itself.

    >>> from safecity.messages import Language
    >>> number(1311), Language("hi")(number(250_000)), Language("fr")(number(2.5))
    ('1,311', '2,50,000', '2,5')
    """
    return Message(lambda language: language.value(value))


def report_count(count: int) -> Message:
    """Write a number of reports."""
    return plural("{count} report", "{count} reports", count)


def as_percent(share: float) -> Message:
    """Write a share, from 0 to 1, in whole per cent."""
    return Message(lambda language: format_percent(float(share), locale=language.locale))


def percent(part: int, whole: int) -> Message:
    """Write a part of a whole as a percentage, which never rounds some to none or most to all.

    >>> percent(1, 3), percent(1, 300), percent(299, 300), percent(0, 0)
    ('33%', 'under 1%', 'over 99%', '0%')
    """
    written = as_percent(part / max(whole, 1))
    if 0 < part < whole and written == "0%":
        return msg("under {percent}", percent=as_percent(0.01))
    return msg("over {percent}", percent=as_percent(0.99)) if 0 < part < whole and written == "100%" else written


def full_date(day: date, *, short: bool = False) -> Message:
    """Write a date.

    >>> full_date(date(2024, 3, 5)), full_date(date(2024, 3, 5), short=True)
    ('5 March 2024', '5 Mar 2024')
    """
    return Message(lambda language: format_date(day, "medium" if short else "long", language.locale))


def month_and_year(day: date, *, short: bool = False) -> Message:
    """Write the month in which a day lies.

    >>> month_and_year(date(2024, 3, 5))
    'March 2024'
    """
    return Message(lambda language: format_skeleton("yMMM" if short else "yMMMM", day, locale=language.locale))


def weekday_name(weekday: int, *, short: bool = False) -> Message:
    """Name a day of the week; Monday is 0."""
    return Message(
        lambda language: str(get_day_names("abbreviated" if short else "wide", "stand-alone", language.locale)[weekday])
    )


def clock(minutes: int) -> Message:
    """Write minutes after midnight as a time on the 24-hour clock.

    >>> clock(485)
    '08:05'
    """
    return Message(
        lambda language: format_time(time(*divmod(int(minutes) % 1440, 60)), "HH:mm", locale=language.locale)
    )


def listed(items: Iterable[object], *, either: bool = False) -> Message:
    """Join values as in a sentence, with "and" or with "or".

    >>> listed(["a", "b", "c"]), listed(["a", "b"], either=True), listed([])
    ('a, b and c', 'a or b', '')
    """
    held = list(items)
    return Message(
        lambda language: format_list(list(map(language.value, held)), "or" if either else "standard", language.locale)
    )


def in_a_row(items: Iterable[object], between: str = "") -> Message:
    """Set values side by side with commas, or a sign `between`, leaving out blanks.

    >>> in_a_row(["Pune", "", 12]), in_a_row(["Pune", "Delhi"], " · ")
    ('Pune, 12', 'Pune · Delhi')
    """
    held = [each for each in items if each != ""]
    comma = msg_as("between the items of a list", ",")
    return Message(lambda language: (between or f"{language(comma)} ").join(map(language.value, held)))


def listing(counts: "pd.Series[int] | Mapping[Any, object]") -> Message:
    """Write counts in a line, each after its name.

    >>> listing({"Pune": 1200, "Delhi": 3})
    'Pune (1,200), Delhi (3)'
    """
    return in_a_row(msg("{name} ({number})", name=name, number=number) for name, number in counts.items())


def sentences(*whole: str) -> Message:
    """Put whole sentences one after another, leaving out blanks."""
    return Message(lambda language: " ".join(map(language, filter(None, whole))))


def in_quotes(words: str) -> Message:
    """Put a name in quotes."""
    return msg("“{words}”", words=words)


def quoted(names: Iterable[str]) -> Message:
    """List names as they stand in a file, each in plain quotes."""
    return in_a_row(f"'{name}'" for name in names)


def isolated(name: str) -> Message:
    """Fence in a name that runs the other way, which would otherwise turn the numbers beside it round."""
    return Message(lambda language: language.value(name))


def reworded(words: str, change: Callable[[str], str]) -> Message:
    """Change words after they are translated, as one changes their case."""
    return Message(lambda language: change(language(words)))


def opening(words: str) -> Message:
    """Put a capital first, and leave the rest alone.

    >>> opening("macro-F1")
    'Macro-F1'
    """
    return reworded(words, lambda said: said[:1].upper() + said[1:])


def shortened(words: str, letters: int, between: str = "") -> Message:
    """Cut a name to so many letters at most. A letter keeps its vowel signs, and parts `between` signs stay whole.

    >>> shortened("Amber Station", 7), shortened("Amber", 7)
    ('Amber…', 'Amber')
    >>> shortened("कम रोशनी वाली", 8), shortened("On a bus · Helped by nobody", 20, " · ")
    ('कम रोश…', 'On a bus…')
    """

    def cut(said: str) -> str:
        if len(said) <= letters:
            return said
        kept = "".join(regex.findall(r"\X", said[:letters])[:-1])
        return f"{(kept.rsplit(between, 1)[0] if between else kept).rstrip()}…"

    return reworded(words, cut)


def could_settle(low: float, high: float) -> Message:
    """Say a share's 95% interval to someone who has not met one.

    >>> could_settle(0.16, 0.45)
    'With more reports, it could settle anywhere from 16% to 45%.'
    """
    return msg(
        "With more reports, it could settle anywhere from {low} to {high}.", low=as_percent(low), high=as_percent(high)
    )


def count(number: int, noun: str = "report", plural: str = "") -> str:
    """Write a number with its noun, where only English is spoken: in commands, and where models are studied.

    >>> count(1), count(1311), count(2, "day")
    ('1 report', '1,311 reports', '2 days')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def unused_name(name: str, taken: Container[str], pattern: str = "{} ({})") -> str:
    """Give a name, with a number added if it is taken.

    >>> unused_name("ours", ["ours", "ours (2)"]), unused_name("theirs", ["ours"])
    ('ours (3)', 'theirs')
    """
    numbered, number = name, 1
    while numbered in taken:
        number += 1
        numbered = pattern.format(name, number)
    return numbered


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Lay out cells as a Markdown table."""
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))
