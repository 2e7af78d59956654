from dataclasses import replace
from datetime import date, time, timedelta

import pytest

from safecity.drafting.draft import Draft, StoryReading
from safecity.drafting.notebook import Notebook
from safecity.drafting.particulars import read_particulars
from safecity.errors import SafeCityError

STORY = "A man groped me on the bus."
READ = StoryReading({"groping": 0.95}, ["groping"], [], {"place_type": "transport"}, {})


@pytest.fixture
def notebook():
    notebook = Notebook()
    notebook.tell(STORY)
    notebook.answers.update(place="Elm Park", tag_robbery=True)
    return notebook


@pytest.mark.parametrize("stories", [["", STORY], ["A man groped me on the train."], ["", "Two boys whistled."]])
def test_no_answer_passes_to_what_may_be_another_womans_story(notebook, stories):
    for story in stories:
        notebook.tell(story)
    notebook.confirm(stories[-1], READ)
    assert (notebook.checked.place, notebook.checked.categories) == ("", [])


def test_answers_stay_when_she_adds_to_her_story_and_come_back_when_she_rewords_it(notebook):
    notebook.tell(f"{STORY} He had a beard.")
    assert notebook.answers["place"] == "Elm Park"
    for story in ("A tall man groped me on the bus.", "A tall man grabbed me on the bus."):
        notebook.tell(story)
    notebook.bring_back()
    notebook.confirm(story, READ)
    assert (notebook.checked.place, notebook.checked.categories) == ("Elm Park", ["robbery"])


def test_no_suggestion_enters_the_report_until_she_accepts_it():
    story = "I was born 21 March 2004. On 15 June 2026 at 4 pm I had lunch at City Centre mall. Later he groped me."
    notebook = Notebook()
    notebook.tell(story)
    notebook.confirm(story, replace(READ, particulars=read_particulars(story, date(2026, 7, 1))))
    assert notebook.checked == Draft(story, [])


def test_the_time_of_day_follows_the_time_and_goes_with_it(notebook):
    for clock, expected in ((time(16), "day"), (time(23, 55), "evening or night"), (None, None)):
        notebook.answers["clock"] = clock
        notebook.confirm(STORY, READ)
        assert (notebook.checked.clock, notebook.checked.circumstances.get("time_of_day")) == (clock, expected)


def test_an_emptied_box_leaves_nothing_to_bring_back(notebook):
    for story in ("Two boys whistled.", "", "Someone followed me."):
        notebook.tell(story)
    assert not notebook.set_aside


def test_a_future_date_or_an_unread_change_is_not_confirmed(notebook):
    with pytest.raises(SafeCityError, match="has changed"):
        notebook.confirm("An earlier wording.", READ)
    notebook.answers["day"] = date.today() + timedelta(days=9)
    with pytest.raises(SafeCityError, match="yet to come"):
        notebook.confirm(STORY, READ)
    assert notebook.checked is None
