import json
from datetime import date
from pathlib import Path

from safecity.analysis.filters import Filters
from safecity.reports.dataset import Edits
from safecity.sharing.choices import Choices
from safecity.sharing.cover import Request

MUMBAI = Filters().within("Mumbai")
RELEASED = json.loads((Path(__file__).parents[1] / "workspace/format-2/expected.json").read_text("utf-8"))["edits"]


def having(edits, filters=MUMBAI, **changes):
    return edits.changed("cover", Choices.saved(edits, filters).entries(**changes))


def switched(edits, **choices):
    return edits.changed("brief_choices", choices)


def cover(edits, filters=MUMBAI):
    return Choices.saved(edits, filters).cover


def test_a_title_stands_over_its_own_brief_alone_whatever_its_dates():
    edits = having(Edits(), title="Mumbai's streets", organisation="Night Walkers")
    assert cover(edits, Filters(since=date(2025, 3, 1)).within("Mumbai")).title == "Mumbai's streets"
    for other in (Filters(), Filters().within("Delhi"), Filters(("groping",)).within("Mumbai")):
        assert (cover(edits, other).title, cover(edits, other).organisation) == ("", "Night Walkers")


def test_her_words_are_kept_for_each_language():
    asked = Request("The mayor", "Light the bridge."), Request(action="Patrol by night.", basis="patrols")
    arabic = switched(having(Edits(), title="Our streets", organisation="Night Walkers", requests=asked), language="ar")
    own, suggested = cover(arabic).requests
    assert (cover(arabic).title, cover(arabic).organisation) == ("", "Night Walkers")
    assert (own.action, suggested.action) == ("Light the bridge.", "")
    assert Choices.saved(arabic, MUMBAI).in_another_language(arabic, "title") == "Our streets"

    arabic = having(arabic, title="شوارعنا", requests=(own._replace(action="إنارة الجسر."), suggested))
    english = cover(switched(arabic, language="en"))
    assert (english.title, [each[:4] for each in english.requests]) == ("Our streets", [each[:4] for each in asked])
    assert (cover(arabic).title, cover(arabic).requests[0].action) == ("شوارعنا", "إنارة الجسر.")


def test_findings_and_requests_are_kept_for_each_audience():
    police = having(switched(Edits(), audience="police"), findings=("places",), requests=())
    council = cover(switched(police, audience="council"))
    assert ((cover(police).findings, cover(police).requests), (council.findings, council.requests)) == (
        (("places",), ()),
        (None, None),
    )


def test_the_choices_that_format_2_stored_still_hold():
    edits = switched(Edits.of(RELEASED), places=4, columns=["Route"], without_findings=["x"])
    choices = Choices.saved(edits, Filters(), approved=["Old Mill"])
    assert (choices.language.code, choices.contents.places, choices.contents.approved) == (
        "es",
        4,
        {"Gulmohar Park", "Old Mill"},
    )
    assert (choices.cover.title, choices.cover.organisation, choices.cover.note) == (
        "Our streets",
        "Our group",
        RELEASED["cover"]["note"],
    )
    kept = having(edits, Filters(), requests=(*choices.cover.requests, Request(basis="patrols")))
    assert cover(kept, Filters()).requests[0][:3] == ("The transit police", "Patrol the platforms.", date(2027, 3, 31))
