from itertools import product

import numpy as np
import pytest
from sklearn.manifold import TSNE
from threadpoolctl import ThreadpoolController, threadpool_limits

from safecity.analysis.language import search, story_space, themes, word_map
from safecity.analysis.language.space import flatten
from safecity.analysis.situations import find_situations
from safecity.analysis.vocabulary import build_vocabulary
from safecity.errors import SafeCityError
from safecity.reports.dataset import Edits
from toys import Additive, table, view_of

WHO = ["A man", "Some stranger", "An old man", "A boy"]
PLANTED = {
    "bus": ["groped me in the crowded bus", "pressed against me in a packed bus", "touched my waist on the bus"],
    "chain": ["on a bike snatched my gold chain", "stole my chain and phone", "robbed me of my chain and purse"],
    "vulgar": ["shouted vulgar comments outside college", "made vulgar remarks", "said vulgar words about us"],
}
TEXTS = [f"{who} {act}" for acts in PLANTED.values() for who, act in product(WHO, acts)]


@pytest.fixture(scope="module")
def view(encoder):
    return view_of(table(TEXTS), encoder)


@pytest.fixture(scope="module")
def vocabulary(view):
    return build_vocabulary(view.table["text"])


def space(view):
    return story_space.story_space(story_space.stories_to_sort(view), view.scores, find_situations(view.table["text"]))


def found(view):
    groups = themes.find_themes(space(view), build_vocabulary(view.table["text"]), 3)
    return {theme.name: set(view.table.loc[theme.rows, "text"]) for theme in groups}


def test_planted_themes_are_found_and_named_in_any_row_order(view, encoder):
    names = {"bus": "Touched on a bus", "chain": "Snatching and theft", "vulgar": "Comments"}
    expected = {names[word]: {text for text in TEXTS if word in text} for word in PLANTED}
    assert found(view) == expected
    assert found(view_of(table(TEXTS[::-1]), encoder)) == expected


def test_typical_stories_hold_no_repeats(encoder):
    view = view_of(table(TEXTS + [TEXTS[0].upper()] * 30), encoder)
    for theme in themes.find_themes(space(view), build_vocabulary(view.table["text"]), 3):
        assert view.table.loc[theme.typical, "text"].str.lower().is_unique


def test_too_few_stories_is_a_sentence(encoder):
    view = view_of(table(TEXTS[:3]), encoder)
    with pytest.raises(SafeCityError, match="at least 6"):
        space(view)
    with pytest.raises(SafeCityError, match="more reports"):
        word_map.build_word_map(view.table, build_vocabulary(view.table["text"]), encoder)


def test_the_word_map_shows_only_words_of_several_different_stories(encoder):
    view = view_of(table([*TEXTS, *["Zorblat pinched me"] * 9]), encoder)
    vocabulary = build_vocabulary(view.table["text"])
    words = word_map.build_word_map(view.table, vocabulary, encoder)
    assert {"bus", "groped"} <= set(words.table.index)
    assert not {"zorblat", "the"} & set(words.table.index)
    assert words.nearest("comments", words.vector("comments")).index[0] == "remarks"
    chain = word_map.leanings(view, view.counted, vocabulary, words).loc["chain"]
    assert chain[["category", "stories"]].tolist() == ["robbery", 12]


def test_search_by_words_needs_every_word_and_takes_it_as_text(view, vocabulary):
    assert len(search.by_words(view.counted, vocabulary, "BUS grop")) == 4
    assert search.by_words(view.counted, vocabulary, "bus.*chain (").empty


def test_reports_that_lost_their_index_are_refused_rather_than_mismatched(view, vocabulary):
    later = view.counted.iloc[8:]
    assert len(search.by_words(later, vocabulary, "bus")) == 4
    for lost in (later.reset_index(drop=True), later.merge(later[["id"]])):
        with pytest.raises(TypeError, match="lost the view's index"):
            search.by_words(lost, vocabulary, "bus")
        with pytest.raises(TypeError, match="lost the view's index"):
            search.nearest_among(lost, view.table.index)


def test_search_by_meaning_needs_no_shared_word(view, encoder):
    assert view.table["text"][search.by_meaning(view, encoder, "theft of jewellery")[:5]].str.contains("chain").all()
    similar = search.similar_stories(view, 0, view.table.index[1:])["text"]
    assert similar.str.contains("bus").all()
    assert TEXTS[0] not in set(similar)


def test_the_review_queue_starts_with_the_least_sure_and_skips_what_is_corrected():
    model = Additive(groping={"grabbed": 0.75, "brushed": 0.32, "bumped": 0.3})
    reports = table(
        ["he grabbed me", "he brushed me", "he bumped me", "घूरा", "a man bumped me"], tag_groping=[None] * 4 + [True]
    )
    view = view_of(reports, model, Edits(corrections={"r2": {"groping": True}}))
    assert search.review_queue(view.counted, view)["id"].tolist() == ["r3", "r1", "r0", "r4"]


def test_a_layout_is_made_by_one_thread_however_many_cores_there_are(monkeypatch):
    pools = ThreadpoolController().select(user_api="openmp")
    monkeypatch.setattr(TSNE, "fit_transform", lambda *_: {each["num_threads"] for each in pools.info()})
    with threadpool_limits(4, "openmp"):
        assert flatten(np.eye(10, dtype=np.float32)) == {1}
