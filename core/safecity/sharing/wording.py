"""The brief's sentences. Every percentage is a ratio of two counts that the summary holds."""

from datetime import date

from safecity.analysis.circumstances import value_in_words
from safecity.analysis.times import BANDS, DAYPARTS
from safecity.phrases import listed, opening
from safecity.reports.circumstances import NIGHT
from safecity.reports.forms import form_in_words
from safecity.sharing.summary import (
    ALL_DAYS,
    ANY_TIME,
    CAMPAIGN,
    KEPT_OUT,
    LISTED,
    MOST,
    NONE,
    PREDICTED,
    Amount,
    Figure,
    Place,
    Summary,
)

_NAME_LETTERS = 45


def key_findings(summary: Summary, today: date) -> list[tuple[str, str]]:
    """Each with the question that it answers."""
    found = {
        "Where": _where(summary),
        "What": _what(summary),
        "When": _when(summary),
        "Stands out": " ".join(claim(summary, figure) for figure in summary.table("findings") if figure.place),
        "Bear in mind": _caution(summary, today),
    }
    return [(question, answer) for question, answer in found.items() if answer]


def short_name(summary: Summary, key: str) -> str:
    name = summary.name_of(key)
    return name if len(name) <= _NAME_LETTERS else f"{name[: _NAME_LETTERS - 1].rstrip()}…"


def number(amount: Amount | None) -> str:
    return f"{amount:,}" if isinstance(amount, int) else amount or "–"


def of_total(summary: Summary, amount: Amount) -> str:
    if isinstance(amount, int) and summary.reports:
        share = f"{amount / summary.reports:.0%}"
        share = {"0%": "under 1%", "100%": "over 99%"}.get(share, share)
        return "all the reports" if amount == summary.reports else f"{amount:,} reports ({share})"
    return "no reports" if amount == NONE else f"{amount} reports"


def _where(summary: Summary) -> str:
    top = summary.places[:LISTED]
    counts = [place.reports for place in top if isinstance(place.reports, int)]
    if not counts:
        return "No place can be singled out: too few reports that may be tied to a place share one."
    lead = "on the most separate days" if summary.by_days else "most often"
    names = listed([short_name(summary, place.key) for place in top[:2]])
    which = "place counted below holds" if len(counts) == 1 else "places counted below hold"
    return f"Reported {lead}: {names}. The {which} {of_total(summary, sum(counts))}."


def _what(summary: Summary) -> str:
    forms = [f"{form_in_words(each.form)} in {of_total(summary, each.reports)}" for each in summary.table("forms")[:2]]
    settings = summary.table("circumstances", aspect="place_type")
    sentences = [f"People describe {listed(forms)}."] if forms else []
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
    return time.lower().replace(")", " h)") if time in BANDS else time


def claim(summary: Summary, figure: Figure) -> str:
    whole = summary.amount("places", place=figure.place) if figure.place else summary.amount("forms", form=figure.form)
    support = number(figure.reports) + (f" of {whole:,}" if isinstance(whole, int) else "")
    when = f" are {'since' if figure.value.startswith('from') else 'before'} then" if figure.aspect == "date" else ""
    says = figure.says.removesuffix(".")
    if figure.place:
        says = says.replace(" here ", f" at {short_name(summary, figure.place)} ")
    return f"{says} ({support} reports{when})."


def about_place(summary: Summary, place: Place) -> list[str]:
    days = f"on {place.days}+ days" if place.days else ""
    forms = [
        f"{form_in_words(each.form)} ({number(each.reports)})" for each in summary.table("place forms", place=place.key)
    ]
    times = [_usual_time(each) for each in summary.table("place times", place=place.key)]
    few_days = "on few days" if summary.by_days and isinstance(place.reports, int) else ""
    return [fact for fact in (days or few_days, *forms, *times) if fact]


def _usual_time(figure: Figure) -> str:
    time = value_in_words("daypart", figure.time) if figure.time in DAYPARTS else figure.time
    if isinstance(figure.reports, int):
        return f"often {time} ({figure.reports:,})"
    return f"{'mostly' if figure.reports == MOST else 'often'} {time}"


def _caution(summary: Summary, today: date) -> str:
    sentences = []
    if summary.latest is None:
        sentences.append("Too few reports are dated to say how recent they are.")
    elif (months := (today - summary.latest).days * 12 // 365) >= 3:
        age = f"{months // 12} years" if months >= 24 else f"{months} months"
        sentences.append(f"Nearly all dated reports are at least {age} old, so places may have changed.")
    if (campaign := summary.amount("method", value=CAMPAIGN)) not in (None, NONE):
        sentences.append(f"{opening(of_total(summary, campaign))} came on unusually busy days, as from a workshop.")
    return " ".join([*sentences, "These are reports, not all incidents: few reports do not make a place safe."])


def method(summary: Summary) -> list[tuple[str, str]]:
    predicted, campaign, kept_out = (
        summary.amount("method", value=each) or NONE for each in (PREDICTED, CAMPAIGN, KEPT_OUT)
    )
    labels = f"In {of_total(summary, predicted)}, the form was labelled by a language model and not by a person."
    if predicted == NONE:
        labels = "No label of a form came from the language model; any shown are the source's or the authors'."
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
