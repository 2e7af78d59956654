import pandas as pd
import pytest

from brief_reports import at, read
from kept_work import kept, updated
from safecity.analysis.language.details import unshown_situations, unshown_words
from safecity.analysis.language.search import by_words, nearest_among
from safecity.analysis.situations import find_situations
from safecity.analysis.situations.counting import situation_shares
from safecity.analysis.vocabulary import build_vocabulary
from safecity.analysis.word_search import as_used, stories_found
from safecity.analysis.wording import category_mix
from safecity.errors import SafeCityError
from safecity.exports.reports import private_export
from safecity.reports import category_edits
from safecity.reports.categories import Categories
from safecity.reports.dataset import Edits
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.disclosure import disclose
from safecity.sharing.public.aggregates import brief_csv, brief_geojson
from safecity.workspace import searches
from safecity.workspace.results import data
from toys import table, view_of
from uploads import csv_bytes

STORIES = pd.Series(
    [
        "Two men on a red Bike.",
        "He was carrying a two-wheeler's helmet",
        "A red car, and two boys with a wheeler",
        "स्कूटी पर दो लड़के थे",
        "كان راكب الموتوسيكل",
        "He sat in MH 12 AB 4821",
        "",
    ]
).rename_axis("report_position")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("car", [1, 2]),
        ("“car”", [2]),
        ("red bik", [0]),
        ("bike, स्कूट، موتوسيكل", [0, 3, 4]),
        ("two-wheel", [1]),
        ('"red car" boys, "men on"', [0, 2]),
        ('"mh-12 ab 4821', [5]),
        ('.*, ", (', []),
    ],
)
def test_what_a_query_finds(query, found):
    assert stories_found(query, STORIES, build_vocabulary(STORIES)).nonzero()[0].tolist() == found


def answers(session, name="two_wheeler"):
    table = session.get(data.view_from_tags).table
    return list(zip(table[f"has_{name}"].fillna(False), table[f"by_{name}"], strict=True))


def test_a_saved_search_finds_later_reports_and_can_be_corrected_renamed_and_removed():
    rows = [["id", "story", "tags"], [1, "A man on a bike hit me.", "Groping"], [2, "My bike was near.", "Ogling"]]
    session = kept(csv_bytes(rows))
    searches.save(session, session.get(data.view_from_tags).declared, "Two-wheeler", "bike, scoot")
    session.edit("corrections", {"2": {"two_wheeler": False, "ogling": True}})
    updated(session, csv_bytes([*rows, [3, "Boys on a scooty sang.", ""], [4, "He stared.", "Ogling"]]))
    assert answers(session) == [(True, "search"), (False, "you"), (True, "search"), (False, "search")]

    view = session.get(data.view_from_tags)
    assert category_mix(view.counted, view.categories, "two_wheeler") == "Two-wheeler: found by your search."
    exported = private_export(view, view.counted)
    assert exported.loc[0, ["tags", "categories"]].tolist() == ["groping", "groping|two_wheeler"]
    session.edit(*category_edits.rename(view.declared, "two_wheeler", "Riders"))
    assert session.get(data.view_from_tags).categories.label("two_wheeler") == "Riders"

    session.edit(*category_edits.merge(view.tagging, "two_wheeler", "groping"))
    assert answers(session, "groping") == [(True, "source"), (False, "source"), (True, "search"), (False, "source")]
    searches.remove(session, "two_wheeler")
    assert session.edits == Edits(corrections={"2": {"ogling": True}})


def test_the_brief_says_that_a_search_found_a_category_and_never_gives_its_words():
    edits = Edits(category_names={"white_car": "White car"}, searches={"white_car": "kbz482x, qzjvk"})
    summary = disclose(read(at(0, 30, "A man in kbz482x shouted in the street"), at(1, 20), edits=edits)).summary
    shared = brief_html(summary, Cover()), brief_csv(summary).decode(), brief_geojson(summary)
    assert "found by searching the stories for certain words: “white car”" in shared[0].lower()
    assert not any(word in each.lower() for each in shared for word in ("kbz482x", "qzjvk"))
    for label in ("Car kbz482x", "LEB 4821"):
        with pytest.raises(SafeCityError, match="number plate"):
            category_edits.make(Categories(), label)
    assert category_edits.make(Categories(), "Bus 534")[0] == "bus_534"


def test_a_saved_situation_is_the_models_reading_and_finds_later_reports_in_any_language():
    rows = [["id", "story", "tags"], [1, "A man on a bike hit me.", "Groping"], [2, "I was on my bike.", "Ogling"]]
    session = kept(csv_bytes(rows))
    searches.save_situation(session, session.get(data.view_from_tags).declared, "Two-wheeler", "two_wheeler")
    later = [[3, "Un tipo en moto me silbó.", ""], [4, "Der Mann hat mich auf dem Weg angestarrt.", ""]]
    updated(session, csv_bytes([*rows, *later]))
    assert answers(session) == [(True, "model"), (False, "model"), (True, "model"), (False, "")]
    assert session.get(data.view_from_tags).categories.in_words("two_wheeler") == "“Two-wheeler”"

    session.edit("corrections", {"1": {"two_wheeler": False}})
    session.edit(*category_edits.merge(session.get(data.view_from_tags).tagging, "two_wheeler", "ogling"))
    assert answers(session, "ogling")[:3] == [(False, "source"), (True, "source"), (True, "model")]


def test_a_saved_situation_is_marked_as_a_models_in_the_brief():
    edits = Edits(category_names={"unaided": "Nobody helped"}, searches={"unaided": "situation:nobody_helped"})
    summary = disclose(read(at(0, 30, "A man shouted in the street and no one helped"), at(1, 20), edits=edits)).summary
    assert {figure.is_predicted for figure in summary.figures if figure.trait.situation == "nobody_helped"} == {True}
    assert "situation:" not in brief_html(summary, Cover())


def test_details_are_suggested_unless_a_category_shows_them():
    told = ["on a bike", "on his Activa", "riding a scooty", "on a motorcycle", "in a bus", "with care", "by the dairy"]
    stories = [f"Story {number}: a man {told[number % 7]} {('spoke', 'groped')[number % 2]}" for number in range(70)]
    reports = table(
        [*stories, ""],
        tag_transport=["bus" in each for each in [*stories, ""]],
        tag_groping=["groped" in each for each in [*stories, ""]],
    )

    def suggested(edits=None):
        view, vocabulary = view_of(reports, edits=edits), build_vocabulary(reports["text"])
        shares = situation_shares(find_situations(view.table["text"]), view.counted)
        return unshown_situations(view, view.counted, shares), unshown_words(view, view.counted, shares, vocabulary)

    details, words = suggested()
    assert {key: (share.part, share.whole) for key, share in details.items()} == {"two_wheeler": (40, 70)}
    assert {"dairy"} == words.keys() & {"dairy", "groped", "bus", "the"}
    assert suggested(Edits(category_names={"riders": "Riders"}, searches={"riders": "situation:two_wheeler"}))[0] == {}


@pytest.mark.parametrize(
    ("query", "found"),
    [("Martin", [0, 1]), ("martín", [0, 1]), ("autobus", [0]), ('"plaza san martin"', [0]), ("arret", [2])],
)
def test_a_search_finds_a_word_with_or_without_its_accents(query, found):
    view = view_of(table(["En el autobús a Plaza San Martín", "At Martin Road", "Devant l'arrêt"]))
    assert by_words(view.table, build_vocabulary(view.table["text"]), query).index.tolist() == found


def test_a_word_is_looked_up_as_the_stories_spell_it():
    vocabulary = build_vocabulary(pd.Series(["el autobús", "él"]))
    assert [as_used(word, vocabulary) for word in ("autobus", "él", "tren", "")] == ["autobús", "él", "tren", ""]


def test_a_search_by_meaning_keeps_to_the_reports_that_are_shown():
    rows = view_of(table(list("abcde"))).table
    assert nearest_among(rows.loc[[0, 1, 3]], rows.index[[4, 3, 2, 0, 1]], 2).index.tolist() == [3, 0]
