"""Every tag of a file is a category, under the user's edits."""

import numpy as np
import pandas as pd
import pytest

from safecity.analysis.overview import category_counts
from safecity.drafting.draft import Draft
from safecity.errors import SafeCityError
from safecity.exports.reports import private_export
from safecity.exports.spreadsheet import to_csv
from safecity.reports import category_edits as change
from safecity.reports import tag_wording
from safecity.reports.categories import FORMS, OWN_COLOURS
from safecity.reports.dataset import Edits
from safecity.reports.editing import as_they_stand
from safecity.reports.table import new_table
from toys import Additive, table, view_of
from uploads import read


def tagged(*cells, **options):
    rows = [[f"r{number}", f"Something happened on day {number}.", cell] for number, cell in enumerate(cells)]
    return read([["id", "story", "Type of harassment"], *rows], **options).reports


def answers(view, name):
    return [None if pd.isna(each) else each for each in view.table[f"has_{name}"].tolist()]


def counts(view):
    return category_counts(view.counted, view.categories).query("reports > 0")["reports"].to_dict()


def after(view, edit, model=None):
    return view_of(view.dataset.reports, model, view.tagging.edits.changed(*edit))


def count_as(view, key, name):
    return change.count_as(view.tagging, next(tag for tag in view.tagging.tags if tag.key == key), name)


def test_every_tag_is_a_category_in_any_script_and_spelling():
    view = view_of(
        tagged("Phone Calls, Touching", "phone_calls", "Phone Calls, धमकी", "تهديد", "تَهديد", "Time of day", "")
    )
    assert counts(view) == {"phone_calls": 3, "تهديد": 2, "groping": 1, "धमकी": 1, "time_of_day_tag": 1}
    assert [view.categories.label(name) for name in ("phone_calls", "time_of_day_tag")] == [
        "Phone Calls",
        "Time of day",
    ]
    assert answers(view, "धमकी") == [False, False, True, False, False, False, None]


def test_a_table_that_only_lists_its_tags_gains_their_categories():
    """As the released version kept them."""
    view = view_of(table(["a", "b"], tags=["Threat|ogling", "ogling"], tag_ogling=True))
    assert (answers(view, "threat"), answers(view, "ogling")) == ([True, False], [True, True])


def test_other_says_no_to_the_list_and_another_vague_tag_leaves_it_unknown():
    view = view_of(tagged("Threat, Staring", "Harassment", "Other", "Other, Threat", "None"))
    assert answers(view, "threat") == [True, None, False, True, False]
    assert answers(view, "ogling") == [True, None, False, False, False]
    assert counts(view) == {"threat": 2, "other": 2, "ogling": 1, "harassment": 1}


def test_a_drafted_report_answers_for_none_of_her_categories_and_makes_no_form_hers():
    drafted = Draft("He walked behind me.", ["stalking"], {}, "", None, None, "").to_report("draft")
    view = view_of(new_table(pd.concat([tagged(*["Threat"] * 12), drafted])))
    assert (answers(view, "threat")[-1], list(view.categories.leading)) == (None, ["threat"])


def test_a_command_is_told_each_tag_and_no_typed_word():
    notes = list(tag_wording.notes(view_of(tagged("Staring", "Staring", "Theft", "Other: Ramesh")).tagging))
    assert notes[0] == "Each tag is a category: 'Staring' (2, as ogling), 'Theft' (1)."
    assert "1 typed answer" in notes[1]
    assert "not done: “Theft” (1) is close to the built-in “Robbery”" in notes[2]
    assert "Ramesh" not in str(notes)


def test_a_researchers_labels_can_be_taken_as_written():
    view = view_of(tagged("verbal", "physical", "none", "other", "", tags_as_written=True))
    assert counts(view) == dict.fromkeys(["verbal", "physical", "none", "other"], 1)
    assert answers(view, "verbal") == [True, False, False, False, None]


def test_her_categories_lead_and_a_form_that_she_never_used_is_the_models():
    model = Additive(groping={"something": 0.6}, ogling={})
    view = view_of(tagged("Other", "Other", "Other", "Threat", "Staring, Threat"), model)
    assert list(view.categories.leading) == ["threat", "ogling"]
    assert list(view.categories.where(lambda each: each.is_apart)) == ["groping"]
    assert list(counts(view).items()) == [("threat", 2), ("ogling", 1), ("other", 3), ("groping", 5)]
    assert "groping" in view_of(tagged("Threat", *[""] * 20), model).categories.leading
    assert list(view.categories) == ["threat", "ogling", "other", "groping"]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        (["Other: my uncle, Ramesh", "Other - neighbour", *["Other: he touched me"] * 6], False),
        (["my uncle Ramesh", "call 98200 12345", "मेरे चाचा रमेश ने"], None),
        (["अन्य: रमेश"], False),
    ],
)
def test_what_reporters_typed_counts_as_other(typed, says):
    view = view_of(tagged(*["Threat", "He sent me messages"] * 6, *typed))
    assert counts(view) == {"threat": 6, "he_sent_me_messages": 6, "other": len(typed)}
    assert answers(view, "threat")[12:] == [says] * len(typed)


def test_typed_words_do_not_add_to_her_own_other():
    view = view_of(tagged("Other", "Threat", "my uncle Ramesh", "Other: a cousin"))
    assert counts(view) == {"threat": 1, "other": 2, "typed_answers": 1}


def test_a_tag_is_moved_and_put_back():
    view = view_of(tagged("Upskirting", "Photos", "Upskirting, Photos", "Eve teasing", "Other: spitting"))
    joined = after(view, count_as(view, "upskirting", "taking_pictures"))
    assert answers(joined, "taking_pictures") == [True, True, True, None, False]
    moved = after(view, count_as(view, "eve_teasing", "commenting"))
    assert answers(moved, "commenting") == [False, False, False, True, False]
    assert answers(moved, "upskirting") == [True, False, True, False, False]
    assert "eve_teasing" not in moved.categories
    assert counts(after(joined, count_as(joined, "upskirting", "upskirting"))) == counts(view)
    assert counts(after(view, count_as(view, "other_spitting", "other_spitting")))["other_spitting"] == 1


def test_no_two_categories_have_one_label():
    view = view_of(tagged("Threat", "Threat", "Online"))
    hidden = after(view, change.hide("threat"))
    renamed = after(hidden, change.rename(hidden.declared, "online", "Threat"))
    shown = after(renamed, change.hide("threat", hidden=False))
    assert {shown.categories.label(name): n for name, n in counts(shown).items()} == {"Threat (2)": 2, "Threat": 1}


def test_a_merge_joins_tags_corrections_and_predictions_and_can_be_undone():
    model = Additive(stalking={"4": 0.6})
    corrections = {"r2": {"phone_calls": True, "stalking": False}, "r1": {"stalking": False}}
    view = view_of(tagged("Phone Calls", "Stalking", "Threat", "Threat", "", ""), model, Edits(corrections=corrections))
    merged = after(view, change.merge(view.tagging, "stalking", "phone_calls"), model)
    assert answers(merged, "phone_calls") == [True, True, True, False, True, False]
    assert set(merged.categories) == {"phone_calls", "threat"}
    assert as_they_stand(merged.edited)["tags"].tolist()[:3] == ["Phone Calls", "Phone Calls", "Phone Calls|Threat"]
    assert counts(after(merged, count_as(merged, "stalking", "stalking"), model)) == counts(view)
    with pytest.raises(SafeCityError, match="one category already"):
        change.merge(merged.tagging, "phone_calls", "stalking")


def test_two_colleagues_opposite_merges_lose_no_report():
    view = view_of(tagged("Calls", "Threat"), edits=Edits(category_joins={"calls": "threat", "threat": "calls"}))
    assert counts(view) == {"calls": 2}


def test_hiding_and_renaming_change_no_other_count_name_or_colour():
    model = Additive(groping={"something": 0.6})
    view = view_of(tagged("Verified, Threat", "Threat", "Online"), model)
    edited = after(after(view, change.hide("verified")), change.hide("groping"))
    edited = after(edited, change.rename(view.declared, "online", " On  WhatsApp "), model)
    assert counts(edited) == {"threat": 2, "online": 1}
    assert edited.categories.in_words("online") == "on WhatsApp"
    assert edited.categories["online"].colour == view.categories["online"].colour
    for label in ("", "threat!", "x" * 81):
        with pytest.raises(SafeCityError):
            change.rename(view.declared, "online", label)


def test_a_category_that_she_makes_is_hers_and_takes_corrections():
    view = view_of(tagged("Threat", "Threat"))
    name, edit = change.make(view.declared, "Two-wheeler")
    view = view_of(view.dataset.reports, edits=Edits(corrections={"r0": {name: True}}).changed(*edit))
    assert (name, view.categories[name].is_own, answers(view, name)) == ("two_wheeler", True, [True, None])


def test_corrections_and_edits_survive_export_and_reload():
    view = view_of(tagged("Phone Calls", "धमकी, Upskirting", "Other: my uncle", "Photos", "Harassment", ""))
    corrections = {"r0": {"phone_calls": False, "धमकी": True}, "r4": {"phone_calls": False}, "r5": {"धमकी": True}}
    view = after(after(view, ("corrections", corrections)), count_as(view, "upskirting", "upskirting"))
    reading = read(to_csv(private_export(view, view.table), private=True))
    back = view_of(reading.reports, edits=Edits(corrections=reading.corrections))
    assert reading.corrections == corrections
    assert {name: answers(back, name) for name in back.categories} == {
        name: answers(view, name) for name in view.categories
    }


# Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia, on linear RGB.
EYES = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


def least_difference(colours):
    """In Oklab times 100, where about 2 can just be seen."""
    light = (np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255) ** 2.2
    cones = np.array([[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]])
    opposed = np.array([[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]])
    seen = [100 * np.cbrt((light @ np.transpose(eye)).clip(0, 1) @ cones.T) @ opposed.T for eye in EYES]
    return min(np.linalg.norm(a - b) for lab in seen for at, a in enumerate(lab) for b in lab[:at])


def test_colours_differ_to_every_eye_and_stay_when_a_tag_is_added():
    cells = [f"Kind {number}" for number in range(50)] * 3
    colours = [each.colour for each in view_of(tagged(*cells)).categories.values()]
    assert len({*colours, *(form.colour for form in FORMS.values())}) == 61
    assert least_difference(OWN_COLOURS[:10]) > 8
    assert min(least_difference([own, form.colour]) for own in OWN_COLOURS[:10] for form in FORMS.values()) > 5
    assert view_of(tagged("Threat", "Abduction", "Abduction")).categories["threat"].colour == OWN_COLOURS[0]
