"""A draft incident report, filled in from one story (paper, Figure 1)."""

import json
import uuid
from dataclasses import asdict, dataclass, field
from datetime import date, time

import pandas as pd

from safecity.models.base import Model
from safecity.models.scoring import score
from safecity.phrases import listed
from safecity.reports.circumstances import CIRCUMSTANCES, SPAN_KINDS, UNSPECIFIED
from safecity.reports.forms import FORMS, form_in_words
from safecity.reports.table import new_table
from safecity.templates import render
from safecity.words import word_keys


@dataclass(frozen=True)
class Suggestion:
    """What the model read in a story. What the story does not say is absent."""

    probabilities: dict[str, float]
    """Likeliest first."""
    likely: list[str]
    possible: list[str]
    circumstances: dict[str, str]
    words: dict[str, list[str]]
    """The story's own words for the harasser, act, place and time."""

    @property
    def headline(self) -> str:
        if self.likely:
            return f"The model reads this as {listed([form_in_words(form) for form in self.likely])}."
        return "The model did not recognise any of these forms. That does not mean that it was not harassment."


def suggest(text: str, model: Model) -> Suggestion:
    """`text` must be readable."""
    row = score([text], model).table().iloc[0]
    ranked = sorted(model.forms, key=lambda form: -row[f"p_{form}"])
    probabilities = {form: float(row[f"p_{form}"]) for form in ranked}
    likely = [form for form in ranked if row[f"pred_{form}"]]
    lower = model.settings.details.get("possible_thresholds", {})
    possible = [form for form in lower if form not in likely and probabilities[form] >= lower[form]]
    spans = model.spans(text)
    words = {kind: list(dict.fromkeys(text[s.start : s.end] for s in spans if s.kind == kind)) for kind in SPAN_KINDS}
    circumstances = {name: row[name] for name in CIRCUMSTANCES if row.get(name, UNSPECIFIED) != UNSPECIFIED}
    return Suggestion(probabilities, likely, possible, circumstances, words)


def is_retelling(story: str, earlier: str) -> bool:
    """Whether a story is the earlier one with something added or mended, so that its answers still hold.

    >>> is_retelling("He followed me. He had a beard.", "He followed me"), is_retelling("He stared", "He followed me")
    (True, False)
    """
    words, before = set(word_keys(story)), set(word_keys(earlier))
    return len(words & before) > 0.6 * len(before)


@dataclass(frozen=True)
class Draft:
    """The form as the person left it."""

    story: str
    forms: list[str]
    circumstances: dict[str, str] = field(default_factory=dict)
    place: str = ""
    day: date | None = None
    clock: time | None = None
    something_else: str = ""

    def to_json(self) -> str:
        fields = asdict(self)
        fields["date"], fields["time"] = fields.pop("day"), fields.pop("clock") and f"{self.clock:%H:%M}"
        return json.dumps(fields, default=str, ensure_ascii=False, indent=2)

    def to_report(self) -> pd.DataFrame:
        """A reports table of one row. The person has checked the boxes, so they are her tags, not predictions."""
        row = {
            "id": f"draft-{uuid.uuid4().hex[:12]}",
            "text": self.story,
            "date": self.day and pd.Timestamp(self.day),
            "time": None if self.clock is None else self.clock.hour * 60 + self.clock.minute,
            "place": self.place,
            "tags": "|".join(sorted(filter(None, [*self.forms, self.something_else.replace("|", "/")]))),
            **{f"tag_{form}": form in self.forms for form in FORMS},
            **{f"tag_{name}": self.circumstances.get(name, UNSPECIFIED) for name in CIRCUMSTANCES},
        }
        return new_table(pd.DataFrame([row]))

    def answers(self) -> dict[str, str]:
        return {
            "In my words": self.story,
            "What happened": ", ".join(
                filter(None, [*(FORMS[form].label for form in self.forms), self.something_else])
            ),
            **{each.label: self.circumstances.get(name, "") for name, each in CIRCUMSTANCES.items()},
            "Where": self.place,
            "Date": str(self.day or ""),
            "Time": f"{self.clock:%H:%M}" if self.clock else "",
        }

    def to_text(self) -> str:
        return "".join(f"{question}: {answer}\n" for question, answer in self.answers().items())

    def to_html(self) -> str:
        """A page to print."""
        return render("draft.html", answers=self.answers())
