from datetime import date, time

import pytest

from safecity.drafting.draft import suggest
from safecity.drafting.notebook import Notebook
from safecity.drafting.particulars import read_particulars

TODAY, MARCH = date(2026, 6, 1), date(2026, 3, 14)


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (
            "On 14 March 2026 at about 9:40 pm I was waiting at Rajiv Chowk metro station when a man groped me.",
            (MARCH, time(21, 40), "Rajiv Chowk metro station"),
        ),
        ("He followed me. It was March 14th, 2026, around 2 a.m. near Mill Road.", (MARCH, time(2), "Mill Road")),
        ("He rang the bell at about three in the morning.", (None, time(3), "")),
        ("It was at 7:30 in the evening.", (None, time(19, 30), "")),
        ("It was 14/03/2026 at 21:05.", (MARCH, time(21, 5), "")),
        ("On 2026-03-04 at 08:15 he stared.", (date(2026, 3, 4), time(8, 15), "")),
        ("On 14 March 2026 he hit me. I complained at Harbour Police Station on 20 March 2026.", (MARCH, None, "")),
    ],
)
def test_what_she_states_is_filled_in(story, expected):
    assert read_particulars(story, TODAY) == expected


@pytest.mark.parametrize(
    "story",
    [
        "It was 04/03/2026, at 9:40.",
        "Yesterday, or maybe on 14 March, he sat down. It may be in May.",
        "It happened on 14 March 2026 and on 2 April 2026, between 6 pm and 8 pm.",
        "I will be 18 on 14 March 2030.",
        "I was on the 6:15 pm train and I am 19 am I not.",
        "He shouted at Priya outside Ramesh's house in March.",
        "I saw two in the morning and one at night.",
        "It began at Elm Station and ended near Birch Market.",
    ],
)
def test_a_doubtful_field_stays_blank(story):
    assert read_particulars(story, TODAY) == (None, None, "")


def test_two_in_the_morning_is_night_and_her_own_answer_beats_the_storys(encoder):
    story = "At 2 am a man followed me near Elm Park."
    notebook = Notebook()
    notebook.tell(story)
    notebook.answers["place"] = ""
    notebook.confirm(story, suggest(story, encoder))
    draft = notebook.checked
    assert (draft.circumstances["time_of_day"], draft.clock, draft.place) == ("evening or night", time(2), "")
