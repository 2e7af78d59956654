"""The brief's sentences. Every percentage is a ratio of two counts that the summary holds."""

from datetime import date
from typing import NamedTuple

from safecity.analysis.discoveries import FELL
from safecity.analysis.patterns.contrast_wording import finding_in_words
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.analysis.places.wording import surplus_in_words, trend_in_words
from safecity.corpus import files
from safecity.phrases import isolated, listed, opening
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES, NIGHT
from safecity.reports.display_names import TIME_NAMES, value_in_words
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    CAMPAIGN,
    FROM_CORPUS,
    FROM_SAMPLE,
    KEPT_OUT,
    LEADING,
    LISTED,
    MANY,
    MOST,
    NONE,
    PREDICTED,
    SOME,
    UNANSWERED,
    UNPLACED,
    UNTIMED,
    WEEKEND,
    WITHHELD,
    WORKDAYS,
    Amount,
    Figure,
    Place,
    Summary,
)

TIMES = TIME_NAMES | {
    ALL_DAYS: "All days",
    ANY_TIME: "Any time",
    WORKDAYS: "Monday to Friday",
    WEEKEND: "Saturday or Sunday",
    "": "",
}
TERMS = {
    FROM_CORPUS: f"Made from the Safecity research corpus. {files.TERMS}",
    FROM_SAMPLE: "Made from an invented sample: a language model wrote these reports and places. None of it happened.",
}
_AMOUNTS: dict[Amount | None, str] = {MOST: "most", MANY: "many", SOME: "some", NONE: "none", WITHHELD: "withheld"}
_METHOD = {
    CAMPAIGN: "campaign days",
    PREDICTED: "labelled by the model",
    KEPT_OUT: "kept out of places",
    UNPLACED: "no usable location",
    UNTIMED: "no time shown",
    UNANSWERED: "no category known",
}
_NAME_LETTERS = 45


class Traits(NamedTuple):
    """What a figure counts, in words."""

    weekdays: str
    time: str
    aspect: str
    value: str
    says: str
    """The claim or request that it supports. A request's `aspect` says to whom it is made."""


def traits_in_words(summary: Summary, figure: Figure) -> Traits:
    """Word a figure's traits, for a table of figures."""
    aspect, value, says = figure.aspect, _METHOD[figure.value] if figure.table == "method" else figure.value, ""
    if figure.request:
        aspect, says, value = REQUESTS[figure.request]
    elif figure.table == "findings":
        says = _finding(summary, figure)
    if figure.trend:
        aspect, value = "date", f"{'before' if figure.trend == FELL else 'from'} {figure.month:%B %Y}"
    return Traits(TIMES[figure.weekdays], _hours(figure) or TIMES[figure.time], aspect, value, says)


def _hours(figure: Figure) -> str:
    stretches = " and ".join(f"{each.start}-{each[-1] % 24 + 1}" for each in figure.hours)
    return stretches and f"{stretches} h"


def _finding(summary: Summary, figure: Figure, place: str = "") -> str:
    if figure.month:
        return trend_in_words(figure.trend, figure.month, place)
    if figure.place:
        return surplus_in_words(figure.category or figure.time, summary.categories, place)
    return finding_in_words(figure.category, figure.aspect, figure.value, summary.categories)


def name_of(summary: Summary, key: str) -> str:
    """Give a place's name."""
    return next(place.name for place in summary.places if place.key == key)


def where(summary: Summary) -> str:
    """Name the cities that a brief covers, if any can be named."""
    return listed([*summary.scope.cities, *["elsewhere"] * summary.scope.elsewhere])


def period(summary: Summary) -> str:
    """Say when the reports happened, if enough are dated."""
    if not (span := summary.scope.period):
        return ""
    first, last = (format(day, "%B %Y" if span.in_months else "%Y") for day in (span.first, span.last))
    return "mostly " * span.in_months + (f"in {first}" if first == last else f"from {first} to {last}")


def limits(summary: Summary) -> list[str]:
    """Say which filters narrow a brief."""
    filters = summary.scope.filters
    parts = [
        listed([summary.categories.in_words(category) for category in filters.categories], "or"),
        listed([TIMES[time] for time in filters.times], "or").lower(),
        *(f"{word} {day:%B %Y}" for word, day in (("from", filters.since), ("until", filters.until)) if day),
        listed([f"{TIMES[day]}s" for day in filters.values_of(col.WEEKDAY)], "or"),
        *(
            f"{each.label.lower()}: {listed(values, 'or')}"
            for name, each in CIRCUMSTANCES.items()
            if (values := filters.values_of(name))
        ),
        "a selection made by the authors" * summary.scope.narrower,
    ]
    return [part for part in parts if part]


def key_findings(summary: Summary, today: date) -> list[tuple[str, str]]:
    """Word the key findings, each with the question that it answers."""
    found = {
        "Where": _where(summary),
        "What": _what(summary),
        "When": "" if summary.scope.filters.times else _when(summary),
        "Stands out": " ".join(claim(summary, figure) for figure in summary.table("findings") if figure.place),
        "Bear in mind": _caution(summary, today),
    }
    return [(question, answer) for question, answer in found.items() if answer]


def short_name(summary: Summary, key: str) -> str:
    """Give a place's name, cut to fit a sentence."""
    name = name_of(summary, key)
    return name if len(name) <= _NAME_LETTERS else f"{name[: _NAME_LETTERS - 1].rstrip()}…"


def number(amount: Amount | None) -> str:
    """Write an amount, or a dash where there is none."""
    return f"{amount:,}" if isinstance(amount, int) else _AMOUNTS.get(amount, "–")


def of_total(summary: Summary, amount: Amount) -> str:
    """Write an amount as a number and share of all the reports."""
    if isinstance(amount, int) and summary.reports:
        share = _percent(amount / summary.reports)
        return "all the reports" if amount == summary.reports else f"{amount:,} reports ({share})"
    return "no reports" if amount == NONE else f"{number(amount)} reports"


def _percent(share: float) -> str:
    return {"0%": "under 1%", "100%": "over 99%"}.get(f"{share:.0%}", f"{share:.0%}") if share < 1 else "all"


def _of_answered(summary: Summary, figure: Figure) -> str:
    """A category's share is out of the reports for which it is known, and is not given if their count is withheld."""
    answered = summary.amount("answered", category=figure.category)
    if answered is None:
        return of_total(summary, figure.reports)
    if isinstance(answered, int) and isinstance(figure.reports, int):
        share = _percent(figure.reports / answered)
        return f"{figure.reports:,} of the {answered:,} reports that could answer ({share})"
    return f"{number(figure.reports)} reports" if isinstance(figure.reports, int) else "many of the reports"


def _where(summary: Summary) -> str:
    top = summary.places[:LISTED]
    counts = [place.reports for place in top if isinstance(place.reports, int)]
    if not counts:
        return "No place can be singled out: too few reports that may be tied to a place share one."
    lead = "on the most separate days" if summary.by_days else "most often"
    names = listed([isolated(short_name(summary, place.key)) for place in top[:2] if place.wide == top[0].wide])
    which = "place counted below holds" if len(counts) == 1 else "places counted below hold"
    return f"Reported {lead}: {names}. The {which} {of_total(summary, sum(counts))}."


def readings(summary: Summary) -> str:
    """Name the types of harassment that only the model finds, if any can be shown."""
    found = [
        f"{summary.categories.in_words(each.category)} ({number(each.reports)})" for each in summary.table("readings")
    ]
    return f"Not among the tags, but read in the stories by a language model: {listed(found)}." if found else ""


def _what(summary: Summary) -> str:
    categories = [
        f"{summary.categories.in_words(each.category)} in {_of_answered(summary, each)}"
        for each in summary.table("categories")[:LEADING]
        if each.category in summary.categories.leading
    ]
    settings = summary.table("circumstances", aspect=col.PLACE_TYPE)
    also = "also " * (len(summary.scope.filters.categories) == 1)
    sentences = [f"People {also}describe {listed(categories)}."] if categories else []
    sentences += [
        f"Where a story names its setting, that is most often {value_in_words(each.aspect, each.value)} "
        f"({number(each.reports)} reports)."
        for each in settings[:1]
    ]
    return " ".join(sentences)


def _when(summary: Summary) -> str:
    if ANY_TIME in summary.bands or not (bands := summary.table("times", weekdays=ALL_DAYS)):
        return "Too few reports have a time that can be trusted to say at what hours it happens."
    counts = {each.time: each.reports for each in bands if isinstance(each.reports, int)}
    if len(counts) < len(bands) or len(counts) == 1:
        return f"{opening(of_total(summary, bands[0].reports))} are from the {time_in_words(bands[0].time)}."
    if summary.times_from_text and NIGHT in counts:
        return (
            f"Of the {sum(counts.values()):,} reports that tell a time of day, {counts[NIGHT]:,} are from the evening "
            "or night. These times come mostly from the stories' words, which mention the dark more than daylight."
        )
    busiest = [f"{count:,} from the {time_in_words(time)}" for time, count in counts.items()][:2]
    return f"Of the {sum(counts.values()):,} reports counted by time of day, there are {listed(busiest)}."


def time_in_words(time: str) -> str:
    """Name a band or daypart within a sentence."""
    return TIMES[time].lower().replace(")", " h)")


def claim(summary: Summary, figure: Figure) -> str:
    """Word a finding with the count behind it."""
    whole = (
        summary.amount("places", place=figure.place)
        if figure.place
        else summary.amount("categories", category=figure.category)
    )
    support = number(figure.reports) + (f" of {whole:,}" if isinstance(whole, int) else "")
    when = figure.trend and f" are {'before' if figure.trend == FELL else 'since'} then"
    says = _finding(summary, figure, figure.place and short_name(summary, figure.place)).removesuffix(".")
    return f"{says} ({support} reports{when})."


def about_place(summary: Summary, place: Place) -> list[str]:
    """List what may be said of one place."""
    days = f"on {place.days}+ days" if place.days else ""
    categories = [
        f"{summary.categories.in_words(each.category)} ({number(each.reports)})"
        for each in summary.table("place_categories", place=place.key)
    ]
    times = [_usual_time(each) for each in summary.table("place_times", place=place.key)]
    few_days = "on few days" if summary.by_days and isinstance(place.reports, int) else ""
    return [fact for fact in (days or few_days, *categories, *times) if fact]


def _usual_time(figure: Figure) -> str:
    time = _hours(figure) or value_in_words(col.DAYPART, figure.time)
    if isinstance(figure.reports, int):
        return f"often {time} ({figure.reports:,})"
    return f"{'mostly' if figure.reports == MOST else 'often'} {time}"


def _caution(summary: Summary, today: date) -> str:
    sentences = []
    if summary.scope.period is None:
        sentences.append("Too few reports are dated to say how recent they are.")
    elif (months := (today - summary.scope.period.last).days * 12 // 365) >= 3:
        age = f"{months // 12} years" if months >= 24 else f"{months} months"
        sentences.append(f"Nearly all dated reports are at least {age} old, so places may have changed.")
    if unanswered := summary.amount("method", value=UNANSWERED):
        sentences.append(
            f"{opening(of_total(summary, unanswered))} are neither tagged nor read, so are in no category."
        )
    if (campaign := summary.amount("method", value=CAMPAIGN)) not in (None, NONE):
        sentences.append(f"{opening(of_total(summary, campaign))} came on unusually busy days, as from a workshop.")
    return " ".join([*sentences, "These are reports, not all incidents: few reports do not make a place safe."])


def searched(summary: Summary) -> list[str]:
    """Say which of the categories come from a search. The words searched for stay private."""
    shown = {figure.category for figure in summary.figures} | set(summary.scope.filters.categories)
    names = [f"“{each.label}”" for each in summary.categories.values() if each.search and each.name in shown]
    counts = "count" if len(names) > 1 else "counts"
    return [f"{listed(names)} {counts} stories that use certain words, chosen by the authors."] * bool(names)


def method(summary: Summary) -> list[tuple[str, str]]:
    """Word the method and its limits, each paragraph under its topic."""
    predicted, campaign, kept_out = (
        summary.amount("method", value=each) or NONE for each in (PREDICTED, CAMPAIGN, KEPT_OUT)
    )
    labels = f"In {of_total(summary, predicted)}, the category came from a language model and not from a person."
    if predicted == NONE:
        labels = "No category came from the language model; any shown are the source's or the authors'."
        if summary.table("readings"):
            labels = "Categories are the source's or the authors', except where the language model is named."
    labels = " ".join([labels, *searched(summary)])
    return [
        (
            "Source.",
            "People chose to make these reports, and nobody has verified them. They show where and what people "
            "reported, not how common harassment is. Copies count once, and map points and clock times found to be "
            "false are set aside.",
        ),
        (
            "Labels.",
            f"{labels} Circumstances are the model's reading of the story wherever the source gives none. The model "
            "makes mistakes.",
        ),
        (
            "Evidence.",
            "Nobody counts passers-by, so a place is compared only with the rest of its city. Comparisons count a "
            "place and day once, and are stated only if chance is an unlikely cause. "
            f"{opening(of_total(summary, campaign))} came on unusually busy days.",
        ),
        (
            "Privacy.",
            f"There is no story, exact point or exact time here. A count under {summary.minimum} is withheld, and so "
            "is any other from which one could be worked out, so a blank does not mean none. Reports that may concern "
            "a home or a relative, or were not checked for that, count towards no place: "
            f"{of_total(summary, kept_out)}.",
        ),
    ]
