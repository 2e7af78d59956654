import json
from datetime import date, time

import pytest

from safecity.drafting.draft import Draft, StoryReading, read_story
from safecity.drafting.helplines import helplines
from safecity.errors import SafeCityError
from safecity.messages import Language
from safecity.reports.circumstances import NIGHT
from safecity.reports.place_list import read_place_list
from safecity.translations.extraction import all_messages


def test_the_story_fills_the_form_beside_its_own_words(encoder):
    suggestion = read_story("At night the conductor touched my breast in the bus.", encoder)
    assert "groping" in suggestion.likely
    expected = {"harasser_role": "driver or conductor", "place_type": "transport", "time_of_day": NIGHT}
    assert expected.items() <= suggestion.circumstances.items()
    assert [suggestion.words[kind][0].split()[-1] for kind in ("harasser", "place", "time")] == [
        "conductor",
        "bus",
        "night",
    ]


def test_what_the_story_does_not_say_stays_blank(encoder):
    assert not {"harasser_role", "place_type", "time_of_day"} & set(read_story("I was groped.", encoder).circumstances)


@pytest.mark.parametrize(
    ("story", "role"),
    [
        ("A passenger grabbed my waist on the bus. The conductor helped me and threw him off.", None),
        ("My manager keeps touching my shoulder and asking me out.", "work-related"),
    ],
)
def test_the_harasser_is_whom_she_says_and_not_who_helped(encoder, story, role):
    assert read_story(story, encoder).circumstances.get("harasser_role") == role


def test_a_threat_has_its_own_box_and_is_by_no_friend(encoder):
    acid = read_story("My ex-boyfriend said that he will throw acid on my face", encoder)
    assert "threat" in acid.offered
    assert "friend" not in [each.value for each in acid.mentions("harasser_role")]


@pytest.mark.parametrize(("words", "offered"), [(["ex-boyfriend"], []), (["my friend"], ["friend"]), ([], [])])
def test_a_former_partner_is_not_offered_as_a_friend(words, offered):
    read = StoryReading({}, [], [], {"harasser_role": "friend"}, {"harasser": words})
    assert [each.value for each in read.mentions("harasser_role")] == offered


def test_a_draft_saves_prints_and_becomes_a_report():
    draft = Draft("<b>{{ 7*7 }}</b>", ["stalking"], {"place_type": "park"}, "Elm Park", date(2024, 3, 4), time(0, 0))
    assert json.loads(draft.to_json()).items() >= {"story": draft.story, "date": "2024-03-04", "time": "00:00"}.items()
    assert "&lt;b&gt;{{ 7*7 }}&lt;/b&gt;" in draft.to_html()
    assert "What happened: Stalking\n" in draft.to_text()
    assert "Date it happened: Monday, 4 March 2024\nTime it happened: 00:00\n" in draft.to_text()
    assert Draft("he stared", []).to_text() == "In my words: he stared\n"
    report = draft.to_report("draft-1").iloc[0]
    assert report[["time", "tag_stalking", "tag_groping", "tag_place_type"]].tolist() == [0, True, False, "park"]
    assert (
        Draft("he stared", [])
        .to_report("draft-1")
        .reindex(columns=["date", "time", "tag_ogling"])
        .isna()
        .all(axis=None)
    )


def test_a_drafts_morning_time_is_known_to_be_before_noon():
    early, late = (Draft("he stared", [], clock=time(hour)).to_report("draft-1")["says_am"] for hour in (3, 15))
    assert (early.tolist(), late.isna().tolist()) == ([True], [True])


def test_a_draft_comes_in_her_language_and_her_story_keeps_its_own_direction():
    arabic = Language("ar", {("", "In my words"): ("بكلماتي",), ("type of place", "park"): ("حديقة",)})
    draft = Draft("He stared.", [], {"place_type": "park"}, day=date(2024, 3, 4))
    page, saved = draft.to_html(arabic), draft.to_text(arabic)
    assert '<html lang="ar" dir="rtl">' in page
    assert '<th>بكلماتي</th><td dir="auto">He stared.</td>' in page
    assert "<td>حديقة</td>" in page
    assert saved.startswith("بكلماتي: \N{FIRST STRONG ISOLATE}He stared.\N{POP DIRECTIONAL ISOLATE}\n")
    assert all(word in each for word in ("حديقة", "الاثنين", "مارس") for each in (page, saved))
    assert json.loads(draft.to_json())["circumstances"] == {"place_type": "park"}


def test_every_shipped_helpline_and_country_is_translated():
    shipped = helplines(Language("hi", {(each.context or "", each.id): ("हेल्पलाइन",) for each in all_messages()}))
    assert set(shipped["Name"]) == {"हेल्पलाइन"}
    assert set(shipped["Country"]) == {"भारत", "केन्या", "नेपाल"}
    assert shipped["Number"].equals(helplines()["Number"])


def test_an_organisation_replaces_the_helplines(private_home):
    assert "1195" in set(helplines()["Number"])
    private_home.mkdir()
    (private_home / "helplines.csv").write_bytes(
        "Country;Name;Number\r\nHere;Línea de atención;0123\r\n".encode("cp1252")
    )
    assert helplines().to_numpy().tolist() == [["Here", "Línea de atención", "0123"]]


def test_a_place_list_is_read_as_people_save_it():
    assert read_place_list(b"Lng;Lat;Place name\n72,5;19,25;Elm Park\n", "places.csv") == {"Elm Park": [19.25, 72.5]}
    with pytest.raises(SafeCityError, match="Line 3"):
        read_place_list(b"place,latitude,longitude\nElm Park,19,72\nOak Lane,,\n", "places.csv")
