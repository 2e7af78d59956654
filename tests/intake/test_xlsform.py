import io
import shutil

import pandas as pd
import pytest
from pyxform.xls2xform import convert

from collecting import ANSWERS, calculated, kobo_content, kobo_export, odk_export
from safecity.errors import SafeCityError
from safecity.intake.xlsform import choices_of, languages_of, languages_on_offer, write_xlsform
from safecity.reports.categories import FORMS, Category
from safecity.reports.dataset import Edits
from safecity.reports.reading import read_file
from safecity.reports.table import new_table
from safecity.reports.tagging import Tagging

CALLS = Category("nuisance_calls", "Nuisance calls", "")
CONTENT = kobo_content(write_xlsform([*FORMS.values(), CALLS], languages_on_offer()))
SENT = [calculated(each) for each in ANSWERS]


def test_pyxform_accepts_the_form_without_a_warning_and_it_asks_nothing_that_identifies():
    marked_up = Category("odd", "=1+1 ${story} <b>धमकी</b>", "")
    for languages in (["hi"], languages_on_offer()):
        workbook = write_xlsform([*FORMS.values(), CALLS, marked_up], languages)
        # With Java, ODK Validate checks it too.
        result = convert(io.BytesIO(workbook), validate=bool(shutil.which("java")) and languages == ["hi"])
        assert result.warnings == []
        assert "<output" not in result.xform
        assert result.xform.count("jr:preload=") == 1  # the submission's own id
    asked = [each["name"] for each in CONTENT["survey"] if any(each["label"])]
    assert asked == ["consent_to_count", "story", "categories", "date", "time", "place", "point"]
    assert result.xform.count("consent_to_count  = 'yes'") == 6


def check(export):
    reading = read_file(export, "export.csv")
    reports = reading.reports
    assert reading.questions == []
    assert reports["text"].tolist() == [ANSWERS[0]["story"], ANSWERS[2]["story"], ""]
    assert reports["tags"].tolist() == ["Nuisance calls|stalking", "groping|other", "sexual_invites"]
    first = reports.iloc[0]
    assert (str(first["date"].date()), first["time"], first["place"]) == ("2026-03-04", 21 * 60 + 30, "Clock Tower")
    assert (first["latitude"], first["longitude"]) == (19.0178, 72.8478)
    assert reports["date"][1:].isna().all()
    assert reports["reporter_number"].isna().all()
    assert len(reading.account.withheld) == 1


@pytest.mark.parametrize("language", [None, *range(len(languages_on_offer()))])
def test_a_kobo_export_loads_with_no_question_in_every_language_and_a_no_is_left_out(language):
    check(kobo_export(CONTENT, SENT, language))


@pytest.mark.parametrize(("language", "multiple"), [(None, "summary"), (0, "summary"), (1, "details"), (5, "summary")])
def test_so_does_one_whose_hidden_copies_were_left_out(language, multiple):
    check(kobo_export(CONTENT, ANSWERS, language, multiple))


def test_so_does_an_odk_export():
    check(odk_export(CONTENT, dict(enumerate(SENT))))


@pytest.mark.parametrize(
    "answers",
    [{"consent_to_count": "yes", "time": "08:00:00.000-03:00"}, SENT[3], {**SENT[0], "point": "2.5 70.5 0 0"}],
)
def test_the_very_first_answer_raises_no_question_however_little_it_says(answers):
    for export in (kobo_export(CONTENT, [answers], 0), odk_export(CONTENT, {1: answers})):
        reading = read_file(export, "export.csv")
        assert (reading.questions, len(reading.reports)) == ([], 1)


def test_consent_that_was_taken_back_on_the_server_or_reworded_still_counts():
    taken_back = SENT[0] | {"consent_to_count": "no"}
    assert len(read_file(kobo_export(CONTENT, [taken_back, SENT[2]], 0), "export.csv").reports) == 1
    reworded = kobo_export(CONTENT, SENT, 0).replace(b"May we keep and", b"May Our Streets keep and")
    assert len(read_file(reworded, "export.csv").reports) == 3


def test_the_form_has_her_categories_and_none_that_a_reporter_typed():
    tags = ["Threat"] * 6 + ["Ramesh Kumar"] + ["groping"] * 2 + ["Nuisance calls"] * 3
    reports = new_table({"id": list("abcdefghijkl"), "text": "", "tags": tags})
    tagging = Tagging(reports, Edits(category_names={"threat": "Amenazas"}))
    chosen = kobo_content(write_xlsform(choices_of(tagging).values(), ["es", "en"]))["choices"][2:]
    assert {each["name"]: each["label"] for each in chosen} == {
        "threat": ["Amenazas", "Amenazas"],
        "groping": ["Tocamientos", "Unwanted touching"],
        "Nuisance_calls": ["Nuisance calls", "Nuisance calls"],
        "other": ["Otra cosa", "Something else"],
    }
    assert list(choices_of(Tagging(reports.assign(tags=""), Edits()))) == list(FORMS)


def test_the_form_speaks_the_languages_of_her_stories():
    stories = pd.Series([ANSWERS[2]["story"]] * 3 + [ANSWERS[0]["story"], ""])
    assert (languages_of(stories), languages_of(stories[4:])) == (["es", "en"], languages_on_offer())
    with pytest.raises(SafeCityError, match="Choose the form's languages from en, es"):
        write_xlsform([], ["tlh"])
