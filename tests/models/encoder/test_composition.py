"""Stories composed of phrases, and their targets."""

from random import Random

import numpy as np
import pytest

from safecity.models.base import Span
from safecity.models.encoder.training.composition import composed, in_a_log, pick
from safecity.models.encoder.training.examples import NO_CIRCUMSTANCES, Example
from safecity.models.encoder.training.teaching_texts import Phrase, read_phrases, read_teaching
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES

PHRASES = {
    "frame": [Phrase("{when} {who} {act} {where}", "")],
    "who": [Phrase("a man", "unspecified"), Phrase("my boss", "work-related")],
    "act": [Phrase("stared", "ogling"), Phrase("punched me", ""), Phrase("raped her", "sexual_assault")],
    "where": [Phrase("on a bus", "transport")],
    "when": [Phrase("at {1-3} am", "evening or night")],
    "denial": [Phrase("no leering, but", "ogling")],
    "before": [Phrase(f"Day {number}.", "") for number in range(4)],
    "after": [Phrase(f"Guard {number} helped.", "") for number in range(4)],
    "log opening": [Phrase("Officer {Li/Roy} heard that", "")],
    "log closing": [Phrase("Filed.", "")],
}


def taught_class(example, name):
    start = sum(len(CIRCUMSTANCES[each].classes) for each in list(CIRCUMSTANCES)[: list(CIRCUMSTANCES).index(name)])
    classes = CIRCUMSTANCES[name].classes
    return classes[example.circumstances[start : start + len(classes)].tolist().index(1)]


def test_a_composed_story_is_taught_what_it_says_and_nothing_of_a_users_labels():
    stories = [composed(PHRASES, "en", len(FORMS) + 1, Random(seed)) for seed in range(200)]
    assert any("no leering" in story.text for story in stories)
    for story in stories:
        *forms, own = story.labels
        targets = {form: value for form, value in zip(FORMS, forms, strict=True) if value != 0}
        expected = {"ogling": 1} if "stared" in story.text else {}
        expected |= {"groping": np.nan, "sexual_assault": 1} if "raped" in story.text else {}
        assert targets == pytest.approx(expected, nan_ok=True)
        assert np.isnan(own)
        assert not ("no leering" in story.text and "stared" in story.text)
        assert taught_class(story, "harasser_role") == ("work-related" if "boss" in story.text else "unspecified")
        assert taught_class(story, "time_of_day") == ("evening or night" if " am " in story.text else "unspecified")


def test_every_range_and_choice_is_drawn():
    drawn = {pick([Phrase("{hit/kicked} at {1-2}", "")], Random(seed)).text for seed in range(40)}
    assert drawn == {"hit at 1", "hit at 2", "kicked at 1", "kicked at 2"}


def test_a_log_marks_the_same_harasser():
    story = Example("A boy stared", np.ones(1), NO_CIRCUMSTANCES, [Span("harasser", 2, 5)])
    logs = [in_a_log(story, PHRASES, Random(seed)) for seed in range(30)]
    assert {log.text[log.spans[0].start : log.spans[0].end] for log in logs} == {"boy"}
    assert all("Officer" in log.text or "Filed" in log.text for log in logs)


def test_the_phrases_of_every_language_make_whole_stories_and_name_real_forms():
    languages = read_phrases()
    assert set(languages) == set(read_teaching()["language"])
    for language, phrases in languages.items():
        acts = [phrase for slot in ("act", "event", "denial") for phrase in phrases.get(slot, [])]
        assert {phrase.means for phrase in acts} <= {"", *FORMS}
        for seed in range(50):
            chance = Random(seed)
            assert not {"{", "}"} & set(in_a_log(composed(phrases, language, len(FORMS), chance), phrases, chance).text)
