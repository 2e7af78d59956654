"""Naming themes, with planted activations in place of a model's."""

import numpy as np
import pandas as pd

from safecity.analysis.language.earlier_themes import earlier_themes
from safecity.analysis.language.story_space import StorySpace
from safecity.analysis.language.theme_wording import name_in_words
from safecity.analysis.language.themes import find_themes
from safecity.analysis.situations import find_situations
from safecity.analysis.vocabulary import build_vocabulary
from safecity.messages import ENGLISH, Language

GROUPS = [
    ["He touched me in the crowded bus"] * 10 + ["It was unpleasant"] * 5 + ["A stranger keeps sending me messages"],
    ["A stranger keeps sending me messages"] * 8,
    ["The quarry lorry came past"] * 7 + ["Something else"],
]
TEXTS = pd.Series([text for group in GROUPS for text in group]).rename_axis("report_position")
FOUND, VOCABULARY = find_situations(TEXTS), build_vocabulary(TEXTS)


def themes():
    planted = np.repeat(np.eye(3, dtype=np.float32), [len(group) for group in GROUPS], axis=0)
    space = StorySpace(TEXTS.index, planted, TEXTS.index, FOUND.fillna(False).astype(bool))
    return find_themes(space, VOCABULARY, 3)


def test_a_theme_holds_the_stories_that_its_name_is_true_of_and_the_rest_stand_apart():
    assert [(theme.name, TEXTS[theme.rows].value_counts().to_dict()) for theme in themes()] == [
        ("Touched on a crowded bus", {"He touched me in the crowded bus": 10}),
        ("Calls and messages from strangers", {"A stranger keeps sending me messages": 9}),
        ("Stories with words such as “lorry”, “past” and “quarry”", {"The quarry lorry came past": 7}),
        ("Other stories", {"It was unpleasant": 5, "Something else": 1}),
    ]


def test_a_theme_that_she_named_still_opens_when_it_is_no_longer_found():
    today = themes()
    hers = {today[0].key: "Route 9", "bus|conductor|crowded": "On the buses", "situations:messages": "Phones"}
    earlier = earlier_themes(TEXTS.iloc[2:].to_frame(), today, FOUND, VOCABULARY, theme_names=hers)
    assert {each.name: each.rows.tolist() for each in earlier} == {
        "On the buses": list(range(2, 10)),
        "Phones": list(range(15, 24)),
    }


def test_another_language_names_a_theme_by_its_situations_labels():
    spanish = Language("es", {("", "Following"): ("Seguimiento",), ("", "On a bus"): ("En un autobús",)})
    name = name_in_words(("following", "bus"))
    assert (ENGLISH(name), spanish(name)) == ("Followed on a bus", "Seguimiento · En un autobús")
