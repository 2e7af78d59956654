import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, f1_score

import safecity
from safecity.errors import SafeCityError
from safecity.paths import home
from tiny_transformers import save_classifier

ACTS = {"Verbal": "shouted", "Other": "stared", "None": "waited"}
LABELS = ["verbal", "other", "none"]
PLACES = ["bus", "market", "lane", "park", "gate", "shop"]
FRAME = pd.DataFrame(
    [
        {"story": f"{who} {act} at the {place}.", "label": label}
        for label, act in ACTS.items()
        for place in PLACES
        for who in ("A man", "He", "The man", "He and a man")
    ]
).rename(lambda row: f"row {row}")


def deaf_on_buses(texts):
    """Right, except that it hears no shout on a bus."""
    heard = [text.replace("shouted", "waited") if "bus" in text else text for text in texts]
    chances = pd.DataFrame({label: [28 if act in text else 1 for text in heard] for label, act in ACTS.items()})
    return chances.div(chances.sum(axis="columns"), axis="index")


@pytest.fixture
def studied():
    return safecity.study(FRAME, deaf_on_buses, text="story")


def test_scores_are_those_of_scikit_learn_and_nothing_is_written(studied):
    scores, chances = studied.scores(), deaf_on_buses(FRAME["story"])
    assert studied.labels == LABELS
    macro_f1 = scores.loc["(all)", "macro_f1"]
    assert macro_f1["value"] == pytest.approx(f1_score(FRAME["label"], chances.idxmax(axis="columns"), average="macro"))
    assert macro_f1["low"] < macro_f1["value"] < macro_f1["high"]
    ranking = average_precision_score(FRAME["label"] == "Verbal", chances["Verbal"])
    assert scores.loc[("verbal", "average_precision"), "value"] == pytest.approx(ranking)
    assert studied.confusion().loc["verbal"].tolist() == [20, 0, 4]
    assert not list(home().rglob("*"))


def test_errors_slices_and_suspects_lead_back_to_her_rows(studied):
    on_buses = FRAME["story"].str.contains("bus")
    unheard = FRAME.index[on_buses & FRAME["label"].eq("Verbal")].tolist()
    assert sorted(studied.errors("Verbal").index) == sorted(studied.suspected_tags("verbal").index) == unheard
    slices = studied.weak_slices(
        "verbal", {"bus": on_buses[::-1], "park": FRAME["story"].str.contains("park").tolist()}
    )
    assert slices[["missed", "tagged_yes", "weak"]].to_numpy().tolist() == [[4, 4, "more misses"], [0, 4, ""]]
    assert studied.weak_slices("verbal").loc["Negation words: none", "missed"] == 4
    assert studied.driving_words("verbal").loc["misses"].index[0] == "bus"
    assert studied.thresholds("verbal").loc[0.02, "missed"] == 0
    assert studied.conflicting_tags().empty


def test_a_model_is_compared_with_predictions_on_the_same_stories(studied):
    right = safecity.study(FRAME, predictions=FRAME[["label"]].rename(columns={"label": "prediction"}), text="story")
    row = studied.compare(right).loc["(all)", "exact_match"]
    assert row[["first", "second", "difference"]].tolist() == pytest.approx([68 / 72, 1, -4 / 72])
    assert row["better"] == ""  # four disagreements are too few to tell
    assert len(studied.disagreements(right, "none")) == 4
    always_none = safecity.function_model(lambda texts: [[0, 0, 1]] * len(texts), LABELS)
    assert studied.compare(always_none).loc[("(all)", "macro_f1"), "better"] == "first"


def test_themes_come_from_a_models_activations(studied, tmp_path):
    with pytest.raises(SafeCityError, match="neural model"):
        studied.themes()
    themes = studied.themes(3, model=save_classifier(tmp_path / "tiny", LABELS))
    assert sorted(themes["rows"].explode()) == sorted(FRAME.index)
    assert [theme.typical in FRAME["story"][theme.rows].tolist() for theme in themes.itertuples()] == [True] * 3


@pytest.mark.parametrize(
    ("columns", "tags"),
    [
        ({"label": [0, 2, None]}, None),
        ({"kinds": [["Verbal"], np.array(["None"]), None]}, "kinds"),
        ({"tags": ["verbal|Threat", "NONE", ""]}, None),
        ({"Verbal": [1, 0, None], "None": [False, True, None]}, ["Verbal", "None"]),
        ({"tag_verbal": [True, False, None], "tag_none": [0, 1, None]}, None),
    ],
)
def test_labels_may_be_numbers_lists_or_columns(columns, tags):
    frame = pd.DataFrame({"text": ["He shouted.", "He waited.", "He stared."], **columns}, [7, 7, 9])
    cases = safecity.study(frame, deaf_on_buses, tags=tags).cases()
    assert sorted(cases.loc[cases["tag"], ["text", "label"]].to_numpy().tolist()) == [
        ["He shouted.", "verbal"],
        ["He waited.", "none"],
    ]
    assert len(cases) == 4


@pytest.mark.parametrize("written", [{}, {"Verbal": 0, "Other": 1, "None": 2}])
def test_a_files_tags_are_matched_to_the_models_labels_by_name_or_number(studied, tmp_path, written):
    FRAME.replace(written).to_csv(tmp_path / "ours.csv", index=False)
    from_file = safecity.study(
        safecity.read_reports(tmp_path / "ours.csv", columns={"tags": ("label",)}), deaf_on_buses
    )
    pd.testing.assert_frame_equal(from_file.scores(), studied.scores())
    assert "Not scored" not in from_file.basis


def test_numbers_that_do_not_count_through_the_labels_are_not_guessed_at():
    with pytest.raises(SafeCityError, match="no such label: 1, 2, 3"):
        safecity.study(FRAME.assign(label=[1, 2, 3] * 24), deaf_on_buses, text="story")


def test_her_own_test_split_is_the_one_scored():
    frame = FRAME.assign(split=["train", "validation", "test"] * 24)
    assert safecity.study(frame, deaf_on_buses, text="story").basis.startswith(
        "Scored on 24 tagged reports of the test"
    )
    with pytest.raises(SafeCityError, match="with_trained=True"):
        safecity.study(frame, deaf_on_buses, text="story", split="train")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "no column 'text'; it has 'story', 'label'"),
        ({"text": "story", "tags": ["label"]}, "holds 0 and 1"),
        ({"text": "story", "split": "test"}, "no split 'test'"),
        ({"text": "label", "tags": "story"}, "for want of tags: verbal, other, none"),
    ],
)
def test_a_mistake_is_one_sentence(options, message):
    with pytest.raises(SafeCityError, match=message):
        safecity.study(FRAME, deaf_on_buses, **options)


def test_an_explanation_shows_in_a_notebook_and_its_story_stays_text():
    explanation = safecity.explain("He shouted <img src=x> {{ 7*7 }}", deaf_on_buses)
    html = explanation._repr_html_()
    assert explanation.answers == ["verbal"]
    assert ("shouted</mark>" in html, "<img" in html, "&lt;" in html, "{{" in html) == (True, False, True, True)
    weights = explanation.to_frame().query("label == 'verbal'").set_index("word")["weight"]
    assert weights.idxmax() == "shouted"
