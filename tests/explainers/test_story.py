import json

import pytest
from typer.testing import CliRunner

import safecity
from safecity.cli import app
from safecity.errors import SafeCityError
from toys import Additive

STORY = "A man on the bus groped me and laughed."


def test_the_command_prints_the_same_explanation_every_time(encoder):
    printed = json.loads(CliRunner().invoke(app, ["explain", STORY, "--json"]).stdout)
    assert printed == safecity.explain(STORY).to_dict()
    assert list(printed["probabilities"]) == list(printed["lime"]) == list(printed["saliency"]) == encoder.labels
    assert printed["probabilities"]["groping"] > 0.5
    assert printed["lime"]["groping"][0][0] == "groped"
    assert [word for word, _ in printed["saliency"]["groping"]] == STORY[:-1].split()


@pytest.mark.parametrize(("text", "reason"), [("?!", "no words"), ("उसने मुझे घूरा", "not in English")])
def test_unreadable_text_is_refused_with_its_reason(text, reason):
    with pytest.raises(SafeCityError, match=reason):
        safecity.explain(text, Additive(groping={}))


def test_a_long_story_is_scored_whole_and_explained_where_it_matters():
    story = "we walked home " * 400 + "and he grabbed me"
    explanation = safecity.explain(story, Additive(groping={"grabbed": 0.6}))
    assert explanation.probabilities["groping"] == pytest.approx(0.8)
    assert len(explanation.passage.split()) == 300
    assert list(explanation.attributions) == ["lime"]
    assert explanation.attributions["lime"].ranked("groping")[0] == ("grabbed", pytest.approx(0.6, abs=1e-3))


def test_one_method_can_be_named_without_a_list():
    model = Additive(groping={"groped": 0.6})
    assert list(safecity.explain(STORY, model, methods="lime").attributions) == ["lime"]
