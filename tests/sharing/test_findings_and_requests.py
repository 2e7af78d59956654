import re
from dataclasses import replace
from datetime import date

import pytest

from brief_reports import APPROVED, NAMES, Literal, approved, at, brief_of, case, read, said
from safecity.analysis.patterns.asks import ASKS, AUDIENCES
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.hotspots import rank_hotspots
from safecity.analysis.places.wording import peak_in_words
from safecity.reports.dataset import Edits
from safecity.sharing.cautions import reviews_needed
from safecity.sharing.cover import Request
from safecity.sharing.public.charts import charts_of
from safecity.sharing.summary import ROLE, Says

TOLD = "extra:Did you tell the police?"


@pytest.fixture(scope="module")
def view():
    evening = {"time": 19 * 60 + 5, TOLD: "No"}
    groups = (
        at(0, 40, "He grabbed me on the transport, and I did not go to the police", 20, **evening),
        at(1, 30, "Two men on a motorbike shouted at me in the street", 20, time=8 * 60 + 7, **{TOLD: "Yes"}),
        at(2, 20, "A man with a red cap sang at me by the school", **{TOLD: "No"}),
    )
    return read(*groups, edits=Edits(category_names={"cap": "Red cap"}, searches={"cap": "cap"}))


@pytest.fixture(scope="module")
def summary(view):
    return approved(view).summary


def claims(summary, audience="public"):
    words = brief_of(summary, audience=audience).words
    return {words.claim(each): each.key for each in words.picks.offered_findings}


def test_findings_come_from_places_searches_columns_and_stories(summary):
    assert set(claims(summary)) >= {
        f"The places reported most include {NAMES[0]} (about 40 reports), "
        f"{NAMES[1]} (about 30 reports) and {NAMES[2]} (about 20 reports).",
        "Of those who answered “Did you tell the police?”, most said “No”.",
        "Most people who say whether they went to the police did not go.",
        "About 20 reports mention “Red cap”.",
        f"At {NAMES[1]}, most reports mention “Harasser on a two-wheeler”.*",
        f"“Groping” is reported more often at {NAMES[0]} than elsewhere in the city.*",
    }
    assert len({each.key for each in summary.findings}) == len(summary.findings)


def test_each_audience_gets_its_own_findings_and_requests(summary):
    pages = {
        audience: said(brief_of(summary, audience=audience).html).split("Page 1 of 2")[0] for audience in AUDIENCES
    }
    assert all(3 <= len(brief_of(summary, audience=each).words.picks.findings) <= 5 for each in AUDIENCES)
    assert re.search("did not go.*What we ask.*Record every complaint", pages["police"])
    assert re.search("on public transport.*What we ask.*Transport operators: Train crews", pages["transport"])
    assert re.search(f"Schools and colleges: .* Start at {NAMES[2]}", pages["campus"])
    assert "The council: " in pages["council"]
    # Her column is printed only on her word.
    assert not any("Did you tell" in page for page in pages.values())


def test_requests_follow_the_findings_that_she_picks(summary):
    riders = claims(summary)[f"At {NAMES[1]}, most reports mention “Harasser on a two-wheeler”.*"]
    words = brief_of(summary, audience="police", findings=(riders, "gone:since")).words
    assert [each.key for each in words.picks.findings] == [riders]
    first = words.requests[0]
    assert ("two-wheelers" in first.action, first.because) == (
        True,
        f"Start at {NAMES[1]}, where incidents are {words.usual(summary.listed[1].time)}.",
    )
    assert summary.listed[1].time.hours == (7, 11)
    told = claims(summary)["Of those who answered “Did you tell the police?”, most said “No”."]
    assert brief_of(summary, audience="police", findings=(told,)).words.picks.requests[0].basis == "complaints"


def test_a_places_hours_are_the_maps_peak_rounded_and_never_those_of_a_few_busy_days():
    evenings, afternoons = at(0, 30, time=19 * 60 + 5), at(0, 45, "He stared at me", 9, time=13 * 60 + 10)
    view = read(evenings, afternoons, at(1, 20, time=8 * 60 + 7))
    peaks = rank_hotspots(view.counted, Atlas(view.counted).spots, view.categories).table["peak"]
    assert list(map(peak_in_words, peaks)) == ["19:00-21:00", "08:00-10:00"]
    busy, morning = approved(view).summary.listed
    assert busy.time is None or busy.time.hours in ((17, 21), (19, 23))
    assert morning.time.hours == (7, 11)


def test_her_requests_replace_the_suggestions(summary):
    own = Request("The ward office", "Light the footbridge.", date(2026, 9, 30)), Request(basis="transport")
    first, second = brief_of(summary, requests=own, findings=()).words.requests
    assert first == ("The ward office", "Light the footbridge.", "By 30 September 2026.", "")
    assert (second.to, second.because) == (
        "Transport operators",
        "About 40 reports* tell of harassment on public transport.",
    )
    released = "lighting patrols groups transport stations drivers schools markets parks guards work homes"
    assert set(released.split()) <= set(ASKS)


@pytest.mark.parametrize("audience", AUDIENCES)
def test_without_predictions_or_hours_nothing_false_or_empty_is_said_and_requests_stay(audience):
    summary = approved(read(at(0, 15, "He grabbed me")), contents=replace(APPROVED, predictions=False)).summary
    brief = brief_of(summary, audience=audience)
    assert len(brief.words.requests) == 3
    assert not re.search(
        r"Too few stories|At what time|Who did it|What is reported|hours when|\*|withheld", said(brief.html)
    )
    assert [each.says for each in summary.findings] == [Says.PLACES]


def test_a_share_is_out_of_the_stories_that_were_read():
    view = case("sharing/cases/metro-two-languages.csv", Literal())
    english = view.table["status"] == "ok"
    view.table.loc[english, "place_type"] = "transport"
    page = said(brief_of(approved(view).summary, audience="transport").html)
    assert english.sum() == 20
    assert (
        "About 20 reports* tell of harassment on public transport. "
        "That is out of about 20 reports that could be read." in page
    )


def test_what_her_category_names_is_not_counted_again_by_the_model():
    hers = "Touching in a crowd"
    groups = (
        at(0, 20, "He grabbed me in a crowd on the transport", tags=hers),
        at(1, 20, "He grabbed me on the transport", tags=hers),
        at(2, 30, "A man grabbed me", tags="Phone Calls"),
    )
    summary = approved(read(*groups), contents=replace(APPROVED, approved=APPROVED.approved | {hers})).summary
    brief = brief_of(summary, audience="transport", findings=("places",), requests=(Request(basis="crowding"),))
    assert brief.words.requests[0].because.startswith(f"Most reports come under “{hers}”.")
    assert not re.search("Groping|“In a crowd”", said(brief.html) + "".join(claims(summary)))


def test_a_few_guards_among_many_reports_get_a_short_bar():
    summary = approved(read(at(0, 100), at(1, 20, "A police or guard shouted at me"))).summary
    (chart,) = (each for each in charts_of(brief_of(summary).words) if each.name == "harasser-role")
    assert [each.length for each in chart.bars] == [pytest.approx(20 / 120)]


def test_the_models_relatives_count_only_in_english_and_its_other_roles_everywhere():
    view = read(at(0, 20, "A teacher shouted at me"), at(1, 20, "It was a relative"))
    assert {each.trait.value for each in approved(view).summary.table(ROLE)} == {"teacher", "relative"}
    view = read(at(0, 20, "A teacher shouted at me"), at(1, 20, "It was a relative"))
    view.table["read_in"] = "hi"
    (figure,) = approved(view).summary.table(ROLE)
    assert (figure.trait.value, figure.reports, figure.out_of) == ("teacher", 20, 20)


def test_she_is_told_when_a_whole_place_is_held_back_as_an_address():
    others = at(0, 70), at(1, 15)
    assert reviews_needed(approved(read(*others, at(2, 4, place="Mandi House")))) == ""
    assert reviews_needed(approved(read(*others, at(2, 16, place="Mandi House")))).startswith(
        "16 reports from one place"
    )
    assert "The place is “Liceo 7”" in reviews_needed(approved(read(*others, at(2, 16, place="Liceo 7"))))
