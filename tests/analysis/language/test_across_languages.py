"""The shipped encoder on the same model-written stories in several languages."""

import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score

from safecity.analysis.language import search, story_space, themes
from safecity.analysis.situations import find_situations
from safecity.models.evaluation.behaviour import read_suite
from safecity.models.scoring import classify
from safecity.reports.table import new_table
from toys import view_of

CASES = read_suite("language").query("language in ('en', 'es', 'hi', 'ar')").reset_index(drop=True)


@pytest.fixture(scope="module")
def view(encoder):
    return view_of(new_table(pd.DataFrame({"id": CASES.index.astype("str"), "text": CASES["text"]})), encoder)


def test_themes_gather_stories_by_what_happened_and_not_by_language(view):
    space = story_space.story_space(story_space.stories_to_sort(view), view.scores, find_situations(view.table["text"]))
    theme = themes.cluster(space, 6).predict(space.vectors)
    cases = CASES.loc[space.rows]
    assert adjusted_mutual_info_score(cases["language"], theme) < 0.05
    assert adjusted_mutual_info_score(cases["yes"], theme) > 0.3


def test_a_search_by_meaning_finds_the_other_languages_stories(view, encoder):
    found = CASES.loc[search.by_meaning(view, encoder, "he filmed me with his phone")[:8]]
    assert found["yes"].str.contains("taking_pictures").mean() >= 0.75
    assert found["language"].nunique() >= 3


def test_classify_scores_every_language_and_names_it():
    scored = classify(["Un hombre me siguió hasta mi casa por la noche.", "एक आदमी रात में मेरे घर तक मेरा पीछा करता रहा।"])
    assert scored[["status", "language", "pred_stalking"]].to_numpy().tolist() == [["ok", "es", 1], ["ok", "hi", 1]]
