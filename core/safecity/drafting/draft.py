"""A draft incident report, and what a model reads in its story (paper, Figure 1)."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, time, timedelta

import numpy as np
import pandas as pd
from babel.dates import format_date

from safecity import messages, phrases
from safecity.drafting.particulars import Mention, Particulars, read_particulars
from safecity.errors import SafeCityError
from safecity.languages import ENGLISH
from safecity.messages import Language, Message, msg
from safecity.models.base import Model
from safecity.models.scoring import score
from safecity.phrases import in_a_row, listed
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, Categories
from safecity.reports.circumstances import CIRCUMSTANCES, DAY, NIGHT, SPAN_KINDS, UNSPECIFIED
from safecity.reports.clock import is_night
from safecity.reports.display_names import answer_name
from safecity.reports.table import new_table
from safecity.templates import render
from safecity.words import word_keys

_SURE = 0.9
"""The report may go to the police, so a circumstance that the model is less sure of is not offered."""
_PRONOUNS = {"he", "him", "his", "she", "her", "they", "them", "their", "who"}
OTHER_HARMS = {"threat": msg("Threat"), "physical_violence": msg("Physical violence")}
"""What the report asks about beside the categories."""


@dataclass(frozen=True)
class StoryReading:
    """What the model read in a story. What the story does not say is absent."""

    probabilities: dict[str, float]
    """Likeliest first."""
    likely: list[str]
    """These are marked for her, and never ticked: the act in a story may be one that happened to someone else."""
    possible: list[str]
    circumstances: dict[str, str]
    """These are offered beside their words, like the `particulars`, and enter no report until she accepts them."""
    words: dict[str, list[str]]
    """The story's own words for the harasser, act, place and time."""
    particulars: Particulars = field(default_factory=Particulars)
    language: str = ENGLISH
    categories: Categories = field(default_factory=Categories)
    """Those of the dataset that the report may join."""

    @property
    def harassers(self) -> list[Mention[str]]:
        """The first few of her own words for who it was."""
        return [Mention(each, each) for each in self.words.get("harasser", []) if each.lower() not in _PRONOUNS][:3]

    def mentions(self, circumstance: str) -> list[Mention[str]]:
        """Give the class that the model read for a circumstance, if the story has words to show for it."""
        words = self.words.get(CIRCUMSTANCES[circumstance].span, [])
        read = self.circumstances.get(circumstance)
        # The class "friend" also takes in partners and former ones, whom she would not call that.
        if not (read and words) or (read == "friend" and not {"friend", "friends"} & {*word_keys(" ".join(words))}):
            return []
        return [Mention(read, ", ".join(words[:6]))]

    @property
    def offered(self) -> dict[str, str]:
        """The label of all that the report asks about, likeliest first: forms, the model's, hers and other harms."""
        hers = self.categories.leading.where(lambda each: not each.search)
        names = Categories.named([*FORMS, *self.probabilities, *hers, *OTHER_HARMS])
        return {
            name: self.categories.label(name) if name in self.categories else _usual_label(name)
            for name in sorted(names, key=lambda name: (name not in self.likely, name not in self.possible))
        }

    @property
    def headline(self) -> str:
        """What the model found, in a sentence."""
        if self.likely:
            reads = "reads this as" if self.language == ENGLISH else "suggests"
            return f"The model {reads} {listed([Categories().in_words(category) for category in self.likely])}."
        return "The model did not recognise any of these categories. That does not mean that it was not harassment."


def _usual_label(name: str) -> str:
    return OTHER_HARMS.get(name) or Categories().label(name)


def read_story(text: str, model: Model) -> StoryReading:
    """Read a story, which must be one that the model can read, for a draft report."""
    scores = score([text], model)
    row = scores.table().iloc[0]
    ranked = sorted(model.labels, key=lambda category: -row[col.probability(category)])
    probabilities = {category: float(row[col.probability(category)]) for category in ranked}
    likely = [category for category in ranked if row[col.prediction(category)]]
    lower = model.settings.details.get("possible_thresholds", {})
    possible = [category for category in lower if category not in likely and probabilities[category] >= lower[category]]
    spans = model.spans(text)
    words = {kind: list(dict.fromkeys(text[s.start : s.end] for s in spans if s.kind == kind)) for kind in SPAN_KINDS}
    circumstances = {
        name: row[name]
        for name in CIRCUMSTANCES
        if row.get(name, UNSPECIFIED) != UNSPECIFIED and scores.arrays[name].max() >= _SURE
    }
    if (language := row[col.LANGUAGE]) != ENGLISH:
        circumstances = {}
    particulars = read_particulars(text, date.today(), language)
    return StoryReading(probabilities, likely, possible, circumstances, words, particulars, language)


def time_of_day(clock: time) -> str:
    """Give the class of the time of day that a clock time falls in."""
    return NIGHT if is_night(np.array(clock.hour)) else DAY


@dataclass(frozen=True)
class Draft:
    """The report as the person left it."""

    story: str
    categories: list[str]
    circumstances: dict[str, str] = field(default_factory=dict)
    place: str = ""
    day: date | None = None
    clock: time | None = None
    something_else: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    """The dataset's own names for categories."""
    who: str = ""
    """The harasser, in her words. It is printed, and never added to a dataset, which lists no named people."""

    def to_json(self) -> str:
        """Write the report for other programs."""
        fields = {"forms" if name == "categories" else name: value for name, value in asdict(self).items()}
        del fields["labels"]
        fields["date"] = fields.pop("day")
        fields["time"] = fields.pop("clock") and f"{self.clock:%H:%M}"
        return json.dumps(fields, default=str, ensure_ascii=False, indent=2)

    def to_report(self, report_id: str) -> pd.DataFrame:
        """Make a reports table of one row. The person has checked the boxes, so they are her tags, not predictions."""
        # If she ticked nothing, that is no "no" to every category, and the model may read her story.
        asked = [*FORMS, *self.categories] if self.categories or self.something_else else []
        tags = {
            col.TAGS: "|".join(sorted(filter(None, [*self.categories, self.something_else.replace("|", "/")]))),
            **{col.tag(category): category in self.categories for category in asked},
            **{col.ANNOTATED[name]: self.circumstances.get(name, UNSPECIFIED) for name in CIRCUMSTANCES},
        }
        return one_report(report_id, self.story, self.place, self.day, self.clock, tags)

    def answers(self) -> list[tuple[str, str]]:
        """List each question that she answered, with its answer. Blanks are left out, lest someone else fill them."""
        ticked = [self.labels.get(name) or _usual_label(name) for name in self.categories]
        every = [
            (msg("In my words"), self.story),
            (msg("What happened"), in_a_row([*ticked, self.something_else])),
            (msg("Date it happened"), _with_weekday(self.day) if self.day else ""),
            (msg("Time it happened"), time_in_words(self.clock) if self.clock else ""),
            (msg("Where"), self.place),
            (msg("Who it was"), self.who),
            *((each.label, answer_name(self.circumstances.get(name, ""))) for name, each in CIRCUMSTANCES.items()),
        ]
        return [(question, answer) for question, answer in every if answer]

    def to_text(self, language: Language = messages.ENGLISH) -> str:
        """Write the report as plain text."""
        lines = (msg("{name}: {value}", name=question, value=answer) for question, answer in self.answers())
        return "".join(f"{language(line)}\n" for line in lines)

    def to_html(self, language: Language = messages.ENGLISH) -> str:
        """Make a page to print."""
        return render("draft.html", language, answers=self.answers())


def check_has_come(day: date | None) -> None:
    """Raise `SafeCityError` for a day in the future. One day's grace is given, as she may be east of this computer."""
    if day and day > date.today() + timedelta(days=1):
        raise SafeCityError(msg("The date {date} is yet to come. Change it, or leave it empty.", date=day))


def one_report(
    report_id: str, story: str, place: str, day: date | None, clock: time | None, more: Mapping[str, object]
) -> pd.DataFrame:
    """Make a reports table of one row from what someone typed into the boxes, with `more` columns."""
    row: dict[str, object] = {col.ID: report_id, col.TEXT: story, col.PLACE: place, col.DATE: day and pd.Timestamp(day)}
    if clock is not None:
        # The box has a 24-hour clock, so no check need wonder whether she meant the evening.
        row |= {col.TIME: clock.hour * 60 + clock.minute, col.SAYS_AM: clock.hour < 12 or None}
    return new_table(pd.DataFrame([{**row, **more}]))


def time_in_words(clock: time) -> Message:
    """Write a clock time."""
    return phrases.clock(clock.hour * 60 + clock.minute)


def _with_weekday(day: date) -> Message:
    return Message(lambda language: format_date(day, "full", language.locale))
