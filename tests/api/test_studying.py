import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, average_precision_score, f1_score

import safecity
from safecity.api.app import _to_send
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
    assert scores.loc["(all)"].index.tolist() == ["average_precision", "macro_f1", "accuracy"]
    accuracy = accuracy_score(FRAME["label"], chances.idxmax(axis="columns"))
    assert scores.loc[("(all)", "accuracy"), "value"] == pytest.approx(accuracy)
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
    row = studied.compare(right).loc["(all)", "accuracy"]
    assert row[["first", "second", "difference"]].tolist() == pytest.approx([68 / 72, 1, -4 / 72])
    assert row["better"] == ""  # four disagreements are too few to tell
    assert len(studied.disagreements(right, "none")) == 4
    always_none = safecity.function_model(lambda texts: [[0, 0, 1]] * len(texts), LABELS)
    assert studied.compare(always_none).loc[("(all)", "macro_f1"), "better"] == "first"


def test_a_function_that_was_studied_can_still_be_sent_to_the_app():
    model = safecity.function_model(deaf_on_buses)
    safecity.study(FRAME, model, text="story")
    assert pickle.loads(pickle.dumps(_to_send(model))) == model.settings


def test_wrong_labels_come_first_under_her_index_with_the_right_one_suggested():
    frame = FRAME.copy()
    frame.loc[["row 10", "row 30", "row 5"], "label"] = ["Other", "None", None]
    studied = safecity.study(frame, deaf_on_buses, text="story")
    ranked = studied.suspected_reports()
    assert sorted(ranked.index) == sorted(frame.index)
    assert ranked.query("suspected")["suggested"].to_dict() == {"row 10": "verbal", "row 30": "other"}
    assert ranked["chance_wrong"][:-1].is_monotonic_decreasing
    assert ranked["given"][2:-1].equals(ranked["suggested"][2:-1])
    assert studied.wrong_labels()["wrong"].round().to_dict() == {"verbal": 0, "other": 1, "none": 1}


def test_her_columns_are_slices_and_contacts_and_predictions_are_not():
    on_buses = FRAME["story"].str.contains("bus")
    frame = FRAME.assign(
        batch=on_buses.map({True: 1, False: 2}),
        email=["a@example.org", "b@example.org"] * 36,
        notes=["ring 98200 12345", "none"] * 36,
        prediction=on_buses,
    )
    studied = safecity.study(pd.concat([frame] * 3, ignore_index=True), deaf_on_buses, text="story")
    table = studied.weak_slices()
    assert table.loc["batch: 1", ["errors", "stories", "weak"]].tolist() == [12, 36, "more errors"]
    assert not table.index.str.match("email|notes|prediction").any()
    assert studied.in_slice(table.index[0])["text"].str.contains("shouted at the bus").all()
    assert studied.story_map()[["x", "y"]].notna().sum().tolist() == [216, 216]


def test_swaps_lead_back_to_her_rows_and_need_the_model(studied):
    rates = studied.swaps({"bus": "train"})
    assert rates.loc[("bus → train", "(all)"), ["stories", "flipped"]].tolist() == [12, 4]
    assert set(studied.flipped([("bus", "train")]).index) == set(studied.errors().index)
    assert studied.swaps().loc["typos"].loc["(all)", "flipped"] > 0
    answers = FRAME[["label"]].rename(columns={"label": "prediction"})
    with pytest.raises(SafeCityError, match="need the model"):
        safecity.study(FRAME, predictions=answers, text="story").swaps()


def test_any_models_stand_in_one_table_with_this_one_once(studied):
    def guessing(label):
        return pd.DataFrame(
            {"prediction": label, **{f"p_{each}": 0.2 + 0.4 * (each == label) for each in LABELS}}, FRAME.index
        )

    models = {"guess": [guessing("none"), guessing("other")], "ours": deaf_on_buses}
    table = studied.compare_all(models).xs("accuracy", level="measure")
    assert table[["seeds", "best"]].to_dict("index") == {
        "guess": {"seeds": 2, "best": False},
        "ours": {"seeds": 1, "best": True},
    }
    assert table["value"].tolist() == pytest.approx([1 / 3, 68 / 72])
    assert studied.compare_pairs([guessing("none")], "verbal").index[0][:2] == ("deaf_on_buses", "predictions.csv")


def test_two_files_of_one_name_are_compared_by_their_paths(studied, tmp_path):
    paths = [tmp_path / folder / "predictions.csv" for folder in ("a", "b")]
    for path, answers in zip(paths, [FRAME["label"], FRAME["label"].replace("Other", "None")], strict=True):
        path.parent.mkdir()
        pd.get_dummies(answers, "p", dtype=int).reindex(columns=[f"p_{each}" for each in ACTS], fill_value=0).to_csv(
            path, index_label="id"
        )
    table = studied.compare_all([paths[0], str(paths[1])]).xs("accuracy", level="measure")
    assert table["value"].to_dict() == pytest.approx(
        {"deaf_on_buses": 68 / 72, "predictions.csv": 1, "predictions.csv (2)": 2 / 3}
    )


def test_a_multi_label_model_has_a_matrix_for_each_label_and_differs_by_its_thresholds():
    studied = safecity.study(FRAME, safecity.function_model(deaf_on_buses, single_label=False), text="story")
    assert np.array(studied.figure("confusion", "Verbal").data[0].z).tolist() == [[20, 4], [0, 48]]
    for kind in ("confusion", "calibration"):
        with pytest.raises(SafeCityError, match=r"label.* verbal, other, none"):
            studied.figure(kind)
    strict = safecity.function_model(deaf_on_buses, thresholds={"Verbal": 0.99})
    assert studied.compare_all({"strict": strict}).index.unique("model").tolist() == ["deaf_on_buses", "strict"]


def test_her_weak_column_is_not_buried_under_the_words_that_explain_it():
    frame = pd.concat([FRAME] * 4, ignore_index=True)
    missed = frame["story"].str.contains("shouted at the bus")
    frame["story"] = frame["story"].mask(missed, frame["story"] + " It was very late.")
    frame["source"] = np.where(missed | (frame.index % 20 == 0), "forum", "survey")
    studied = safecity.study(frame, deaf_on_buses, text="story")
    kinds = studied.weak_slices().query("same_as != ''")["kind"].tolist()
    assert kinds[0] == "column" and "word" in kinds
    brief = studied.slice_rates().query("weak != ''").index
    assert "source: forum" in brief and sum(name.startswith("Word") for name in brief) <= 1


@pytest.mark.parametrize("kind", ["precision_recall", "calibration", "thresholds", "confusion", "stories"])
def test_a_figure_takes_her_title_as_text(studied, kind):
    assert studied.figure(kind, "verbal", title="<b>Ours").layout.title.text == "&lt;b&gt;Ours"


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


def test_a_classifier_given_as_it_is_gets_the_way_to_wrap_it():
    with pytest.raises(SafeCityError, match=r"function_model\(classifier.predict_proba"):
        safecity.study(FRAME, LogisticRegression(), text="story")


def test_an_explanation_shows_in_a_notebook_and_its_story_stays_text():
    explanation = safecity.explain("He shouted <img src=x> {{ 7*7 }}", deaf_on_buses)
    html = explanation._repr_html_()
    assert explanation.answers == ["verbal"]
    assert ("shouted</mark>" in html, "<img" in html, "&lt;" in html, "{{" in html) == (True, False, True, True)
    weights = explanation.to_frame().query("label == 'verbal'").set_index("word")["weight"]
    assert weights.idxmax() == "shouted"


def test_a_class_that_is_never_the_answer_is_scored_as_missed():
    labels = ["Phone Calls"] * 20 + ["online_abuse"] * 12 + ["verbal"] * 5 + ["none"] * 3
    frame = pd.DataFrame({"text": [f"Story number {at} of ours." for at in range(40)], "label": labels})
    majority = pd.DataFrame({"prediction": ["Phone Calls"] * 40})
    study = safecity.study(frame, predictions=majority)
    overall = study.scores().loc["(all)", "value"]
    # One F1 of 2 x 20 / (40 + 20), and three of 0.
    assert overall[["accuracy", "macro_f1"]].tolist() == pytest.approx([1 / 2, 1 / 6])

    faultless = pd.DataFrame({"id": study.cases("phone_calls")["id"].sort_index(), "prediction": labels})[:36]
    table = study.compare_all({"faultless": faultless})
    assert table.index.unique("measure").tolist() == ["macro_f1", "accuracy"]
    assert (set(table["stories"]), table.loc[("faultless", "accuracy"), "value"]) == ({36}, 1)
    assert "the same 36 reports and 4 labels" in safecity.to_latex(table)
    assert study.disagreements(faultless).index.nunique() == 16
