import re
from dataclasses import replace

import h3
import pytest

from brief_reports import ALL_PUBLIC, APPROVED, Literal, approved, at, brief_of, case, cleared, everything, read, said
from safecity.analysis.filters import Filters
from safecity.reports.dataset import Edits
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import disclose


@pytest.mark.parametrize("point", [{}, {"latitude": None, "longitude": None}])
def test_no_typed_name_is_printed_until_it_is_approved_however_many_gave_it(point):
    view = read(at(0, 30, place="Ravi Kulkarni", city="Kulkarniwadi", **point), at(1, 9, place="", city="Kulkarniwadi"))
    first = disclose(view)
    assert not re.search("Kulkarni|withheld", everything(first.summary))
    assert [each[:3] for each in first.unapproved] == [("Ravi Kulkarni", "place", 30), ("Kulkarniwadi", "city", 39)]
    second = disclose(view, contents=Contents(approved=frozenset(each.name for each in first.unapproved)))
    assert (second.summary.listed[0].name, second.summary.scope.ground, second.unapproved) == (
        "Ravi Kulkarni",
        ("Kulkarniwadi",),
        [],
    )


def test_tags_answers_and_places_wait_in_one_list():
    view = case("sharing/cases/name-as-tag.csv")
    contents = Contents(public_sources=ALL_PUBLIC)
    disclosure = disclose(view, contents=contents)
    keys = tuple(each.key for each in disclosure.summary.findings)
    assert not re.search(
        "Ramesh|Pawar|98200", everything(disclosure.summary, findings=keys[:5]) + repr(disclosure.summary)
    )
    assert {"Ramesh Kumar", "Seaview College Gate"} <= {each.name for each in disclosure.unapproved}

    asked = read(at(0, 20, **{"extra:Route": "Line 9"}), at(1, 10, **{"extra:Route": "Suresh's van"}))
    hers = replace(APPROVED, columns=("Route",))
    assert [each.name for each in approved(asked, contents=hers).unapproved] == ["Route: Line 9", "Route: Suresh's van"]
    page = everything(approved(asked, contents=replace(hers, approved=hers.approved | {"Route: Line 9"})).summary)
    assert ("Line 9" in page, "Suresh" in page) == (True, False)


def test_her_categories_are_briefed_and_what_reporters_typed_is_not():
    groups = [
        at(0, 20, "A man grabbed me", tags="Phone Calls"),
        at(2, 10, tags="Other: my uncle Ramesh"),
        at(3, 10, tags="Suresh"),
    ]
    hers = replace(APPROVED, approved=APPROVED.approved | {"Phone Calls"})
    disclosure = approved(view := read(*groups), contents=hers)
    page = said(brief_of(disclosure.summary).html)
    assert "About 20 reports come under “Phone Calls”" in page
    assert "Also read in the stories Groping about 20*" in page
    assert [each.name for each in disclosure.unapproved] == ["Suresh"]
    narrowed = approved(view, Filters(categories=("suresh", "phone_calls")), contents=hers).summary
    assert not re.search("(?i)ramesh|suresh", everything(disclosure.summary) + everything(narrowed))

    renamed = everything(approved(read(*groups, edits=Edits(category_names={"suresh": "Landlords"}))).summary)
    assert ("Landlords" in renamed, ",landlords," in renamed, "suresh" in renamed.lower()) == (True, True, False)


@pytest.mark.parametrize("name", ["five-copies", "one-reporter"])
def test_one_person_does_not_meet_the_minimum(name):
    view = case(f"sharing/cases/{name}.csv", Literal())
    summary = disclose(view, contents=Contents(approved=frozenset(view.table["place_name"]))).summary
    assert "Kulkarni" not in everything(summary)
    assert (summary.reports, summary.scope.ground) == (121, ("Mumbai",))
    assert not [place for place in summary.places if place.cell == h3.latlng_to_cell(19.301234, 72.951234, 8)]


def test_a_mark_that_turns_words_round_goes_no_further_than_its_own_name():
    summary = cleared(case("sharing/cases/markup.csv")).summary
    shared = everything(summary, title="Ours\u202e\x0b", note="\u202eback")
    assert "=cmd<u>{{7*7}}z" in shared
    assert "\u202e" not in shared
    assert "<u>" not in brief_of(summary).html


def test_a_name_that_looked_like_an_address_is_still_given_by_its_people():
    reviewed = Edits(in_public={f"r{at}": True for at in range(20)})
    view = read(at(0, 20, place="Liceo 7"), edits=reviewed)
    assert ("Liceo 7", "place", 20) in [each[:3] for each in disclose(view).unapproved]
