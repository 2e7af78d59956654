"""Each tag is one category with her spelling and her count. Anything more is only suggested."""

import random
from collections import Counter
from pathlib import Path

import pytest

from safecity.analysis.overview import category_counts
from safecity.analysis.wording import own_and_predicted
from safecity.reports import category_edits as change
from safecity.reports.dataset import Edits
from safecity.reports.reading.values.tag_lists import read_lists
from safecity.reports.reading.values.tags import synonym_of
from safecity.reports.tag_continuity import edits_for_earlier_reports, meanings_to_keep
from safecity.reports.tag_proposals import TagRule, proposals
from safecity.reports.tag_wording import tag_readings
from safecity.reports.tagging import Tagging
from toys import Additive, table, view_of
from uploads import read

CASES = Path(__file__).with_name("counting")
SAYS_YES = Additive(groping={"a": 0.6}, ogling={"a": 0.6}, robbery={"a": 0.6})


def tagged(*cells):
    rows = [[f"r{number}", f"It happened to a friend on day {number}.", cell] for number, cell in enumerate(cells)]
    return read([["id", "story", "Type of harassment"], *rows]).reports


def on_home(reports, edits=None, model=None):
    view = view_of(reports, model, edits)
    counts = category_counts(view.counted, view.categories.where(lambda each: not each.is_apart)).query("reports > 0")
    return {view.categories.label(name): figure for name, figure in own_and_predicted(counts).items()}


def made(edits, changes):
    for edit in changes:
        edits = edits.changed(*edit)
    return edits


def proposed(reports):
    return [(tag.spelling, len(tag.rows)) for each in proposals(Tagging(reports, Edits())) for tag in each.tags]


def test_her_tags_and_her_counts_whatever_the_model_says():
    reports = read((CASES / "own-tags.csv").read_bytes()).reports
    assert on_home(reports, model=SAYS_YES) == {
        "Touching": "30",
        "Ogling": "20",
        "Facial Expressions": "12",
        "Sexual Photos": "9",
        "Told him to stop": "8",
        "Rape/Assault": "7",
        "Other": "12",
    }
    assert reports[["tag_groping", "tag_ogling", "tag_taking_pictures"]].sum().tolist() == [30, 20, 0]
    assert proposed(reports) == [
        ("Facial Expressions", 12),
        ("Rape/Assault", 7),
    ]


def test_theft_is_not_robbery():
    reports = read((CASES / "theft-as-robbery.csv").read_bytes()).reports
    assert reports["tag_robbery"].tolist() == [False, False, False, True, False, False]
    assert reports["tag_commenting"].isna().all()
    assert "Verbal Threat" not in dict(proposed(reports))


POOL = (
    *("Ogling", "Staring", "Leering", "Facial Expressions", "Touching", "Touching /Groping", "Groping", "Tocamientos"),
    *("Theft", "Robbery", "Rape/Assault", "Rape", "Sexual Photos", "Commenting/Sexual Invites", "Comments", "Verbal"),
    *("Catcalls/Whistles", "Poor / No Street Lighting", "Threat", "Threats", "धमकी", "تهديد", "Phone Calls", "Other"),
    *("Harassment", "Online stalking", "Stalking", "Spitting", "Told him to stop", "Blocked way", "Acid attack"),
)


@pytest.mark.parametrize("seed", range(20))
def test_each_tags_count_on_home_is_a_plain_count_of_the_file(seed):
    draw = random.Random(seed)
    choices = draw.sample([each for each in POOL if each != "Told him to stop"], draw.randint(2, 25))
    weights = [draw.random() ** 3 for _ in choices]
    rows = [set(draw.choices(choices, weights, k=draw.choice([0, 1, 1, 2, 3]))) for _ in range(draw.randint(20, 150))]
    if seed % 4 == 3:
        ticks = [
            [f"A story about a day, number {at}.", *(int(tag in row) for tag in choices)] for at, row in enumerate(rows)
        ]
        reports = read([["story", *(f"Type of harassment [{tag}]" for tag in choices)], *ticks]).reports
    else:
        reports = tagged(*(["|", ", ", "; "][seed % 4].join(sorted(row)) for row in rows))
    shown = {label: int(figure.split()[0]) for label, figure in on_home(reports, model=SAYS_YES).items()}
    plain = Counter(tag for row in rows for tag in row)
    assert {tag: shown.get(tag) for tag in plain} == plain
    assert {tag.spelling: len(tag.rows) for tag, _ in tag_readings(Tagging(reports, Edits()))} == plain


@pytest.mark.parametrize(
    ("form", "tags"),
    [
        ("groping", ["Unwanted touching", "1. Groped", "Touching / स्पर्श", "Groping (inappropriate touching)"]),
        ("robbery", ["Chain Snatching / Robbery", "Mugging"]),
        ("taking_pictures", ["Fotos sin permiso", "Prise de photos", "Photos sans accord", "Fotos sem consentimento"]),
        ("catcalling", ["Silbidos y gritos", "Sifflements et interpellations", "Assobios e cantadas ofensivas"]),
        (
            "",
            ["Theft", "Hurto", "Rape", "Verbal abuse", "Upskirting", "Sexual Photos", "Cyber stalking", "No touching"],
        ),
    ],
)
def test_only_a_plain_synonym_is_linked(form, tags):
    assert [synonym_of(tag) for tag in tags] == [form] * len(tags)


@pytest.mark.parametrize(
    ("cells", "tags"),
    [
        (
            {"Threats, spoken or written, Calls": 2, "Threats, spoken or written": 1},
            {"Threats, spoken or written", "Calls"},
        ),
        ({"Pushing, shoving;Calls;": 1, "Calls;": 1}, {"Pushing, shoving", "Calls"}),
        ({"Calls, Threat": 1, "Calls, Online": 1, "Online; Threat": 1}, {"Calls", "Threat", "Online"}),
        ({"Rape/Assault": 5, "Assault": 2, "Calls/Texts": 1}, {"Rape/Assault", "Assault", "Calls/Texts"}),
    ],
)
def test_the_whole_column_decides_where_a_list_is_parted(cells, tags):
    assert set().union(*read_lists(cells).values()) == tags


@pytest.mark.parametrize(
    ("rule", "cells", "accepted"),
    [
        (TagRule.NEAR_TAG, ["Ogling", "Staring", "Staring"], {"Ogling": "3"}),
        (TagRule.NEAR_FORM, ["Theft", "Threat", ""], {"Theft": "1 + 1", "Threat": "1"}),
        (TagRule.SEVERAL, ["Comments/Sexual Invites", "Comments"], {"Comments": "2", "Sexual invites": "1"}),
        (TagRule.SEVERAL, ["Calls/Late Texts", "Calls"], {"Calls": "2", "Late Texts": "1"}),
        (TagRule.TWINS, ["Pushing, Shoving"] * 3, {"Pushing": "3"}),
        (TagRule.SPELT_ALIKE, ["Threat", "Threat", "Threats"], {"Threat": "3"}),
        (TagRule.RARE, ["Calls"] * 3 + [f"{name} shop" for name in "ABCDEFGHIJKL"], {"Calls": "3", "Other": "12"}),
    ],
)
def test_a_proposal_changes_nothing_until_it_is_accepted_and_can_be_undone(rule, cells, accepted):
    reports = tagged(*cells)
    tagging = view_of(reports).tagging
    (offered,) = proposals(tagging)
    assert (offered.rule, offered.is_accepted) == (rule, False)
    edits = made(Edits(), offered.toggled(tagging, Edits()))
    assert on_home(reports, edits, SAYS_YES) == accepted != on_home(reports, None, SAYS_YES)
    tagging = view_of(reports, edits=edits).tagging
    (taken,) = proposals(tagging)
    assert taken.is_accepted
    assert made(edits, taken.toggled(tagging, edits)) == Edits()


def test_a_link_is_changed_and_her_work_follows_each_tag():
    reports = tagged("Ogling", "Ogling", "Hard looks", "Calls", "Calls", "")
    corrections = {"r0": {"ogling": False}, "r3": {"hard_looks": True}}
    edits = Edits(corrections=corrections, category_names={"ogling": "Eyes"}, category_joins={"calls": "hard_looks"})
    assert on_home(reports, edits, SAYS_YES) == {"Eyes": "1 + 1", "Hard looks": "3"}
    moved = made(edits, change.link(view_of(reports, edits=edits).tagging, edits, "hard_looks", "ogling"))
    assert on_home(reports, moved, SAYS_YES) == {"Eyes": "1", "Hard looks": "3 + 1"}
    assert made(moved, change.link(view_of(reports, edits=moved).tagging, moved, "ogling_tag", "ogling")) == edits


def test_a_newer_file_takes_no_link_from_a_tag_that_has_it():
    earlier, later = tagged("Staring", "Staring"), tagged("Staring", "Staring", "Ogling", "Leering")
    edits = Edits(corrections={"r0": {"ogling": False}}, category_names={"ogling": "Looks"})
    edits = edits.changed("tag_meanings", meanings_to_keep(earlier, later, edits))
    assert on_home(later, edits) == {"Looks": "1", "Ogling": "1", "Leering": "1"}
    assert meanings_to_keep(later, later, edits) == meanings_to_keep(earlier, earlier, Edits()) == {}


def as_format_2_stored(*rows):
    forms = {f"tag_{form}": [form in tags for tags, _ in rows] for form in ("ogling", "robbery", "catcalling")}
    tags, spellings = zip(*rows, strict=True)
    return table([f"Story {number}" for number in range(len(rows))], tags=tags, spellings=spellings, **forms)


def test_tags_that_were_stored_as_one_form_stand_apart_unless_she_worked_on_it():
    reports = as_format_2_stored(
        *[("ogling", "Facial Expressions")] * 2,
        ("ogling", "Ogling"),
        ("robbery", "Theft"),
        ("robbery", "Robbery"),
        ("catcalling", "Catcalls|Whistles"),
    )
    edits = Edits(corrections={"r0": {"ogling": False}}, category_names={"robbery": "Stealing"})
    edits = made(edits, edits_for_earlier_reports(reports, edits).items())
    assert on_home(reports, edits) == {"Stealing": "2", "Facial Expressions": "1", "Ogling": "1", "Catcalls": "1"}
    newer = tagged("Catcalls/Whistles", "Theft", "Robbery")
    edits = edits.changed("tag_meanings", meanings_to_keep(reports, newer, edits))
    assert on_home(newer, edits) == {"Stealing": "2", "Catcalls/Whistles": "1"}
