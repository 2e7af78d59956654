"""A share is out of the reports that could have been in it."""

import numpy as np
import pytest

from brief_reports import Literal, at, read
from invented_reports import table_of
from safecity.analysis.language.theme_wording import what_they_share
from safecity.analysis.other_columns import ColumnCounts
from safecity.analysis.patterns.advice import advise
from safecity.analysis.patterns.contrast_wording import usual_answers
from safecity.analysis.share_wording import share_in_words
from safecity.analysis.shares import Base, answer_share, category_share, category_shares, on_one_base
from safecity.analysis.wording import headline, label_mix, reach_of_the_model
from safecity.reports.dataset import Edits
from toys import view_of
from uploads import read as read_file

UNREAD = "Un señor me tocó en el vagón del metro cuando iba a trabajar"


def figures(share):
    return share.part, share.whole, share.base


def test_what_the_model_read_is_out_of_the_stories_that_it_read():
    rows = read(at(0, 20, "A man grabbed me on public transport"), at(1, 40, UNREAD)).counted
    (share,) = advise(rows).values()
    assert share_in_words(share) == "20 of the 20 stories that were read (100%)"
    assert figures(category_share(rows, "groping")) == (20, 20, Base.READ)


def test_everyone_who_had_the_same_tick_boxes_is_in_one_base_with_no_prediction():
    cells = ["Catcalling"] * 34 + ["Groping"] * 64 + ["Other"] * 23 + [""] * 9
    lines = [[f"A man grabbed me in the street on day {number}.", cell] for number, cell in enumerate(cells)]
    rows = view_of(read_file([["story", "Type of harassment"], *lines]).reports, Literal()).counted
    shares = on_one_base(category_shares(rows, ["groping", "catcalling", "other"]))
    assert [figures(each) for each in shares.values()] == [(part, 121, Base.TAGGED) for part in (64, 34, 23)]


def test_a_question_that_many_were_never_asked_has_a_base_and_a_sentence_of_its_own():
    rows = read(at(0, 10, tag_ogling=True, tag_stalking=True), at(1, 30, tag_ogling=False)).counted
    shares = category_shares(rows, ["ogling", "stalking", "groping"])
    assert [figures(each) for each in shares.values()] == [(10, 40, Base.TAGGED), (10, 10, Base.ASKED), (0, 40, "read")]
    assert list(on_one_base(shares)) == ["ogling"]


def test_her_corrections_mend_the_models_share_and_do_not_become_its_base():
    edits = Edits(corrections={f"r{number}": {"groping": False} for number in range(10)})
    rows = read(at(0, 20, "A man grabbed me"), at(1, 20), edits=edits).counted
    assert figures(category_share(rows, "groping")) == (10, 40, Base.READ)


def test_an_answer_is_out_of_those_who_gave_one():
    rows = read(*(at(n, 2 + n, **{"extra:Told": each}) for n, each in enumerate(["Yes", "No", ""]))).counted
    assert figures(answer_share(rows, "extra:Told", "Yes")) == (2, 5, Base.TOLD)
    assert figures(answer_share(rows, "extra:Told", "Yes").within(rows["place"] == "Amber Chowk")) == (2, 2, Base.TOLD)


def test_home_says_how_many_stories_the_models_own_categories_are_counted_in():
    view = read(at(0, 20, "A man grabbed me", tag_threat=True), at(1, 40, UNREAD, tag_threat=False))
    assert reach_of_the_model(view.counted, view.categories) == "The model's reading covers 20 of 60 reports."


def test_reports_with_no_category_have_no_share_to_tell():
    view = view_of(table_of(at(0, 3)))
    assert label_mix(view.counted, view.categories) == "No report here is in any of your categories."
    assert "category" not in headline("Ours", view.counted, view.categories)


def test_one_report_is_not_what_reports_most_often_tell():
    view = read(at(0, 1, "It happened again", time=600), at(1, 6, "It was like that"))
    assert usual_answers(view.counted) == ("These reports show no usual place, time or harasser.", "")


def test_where_two_values_tie_neither_is_called_the_commonest():
    view = read(
        at(0, 6, "A man in the street", tag_ogling=True, tag_groping=False, **{"extra:Told": "Yes"}),
        at(1, 6, "A man in the park", tag_ogling=False, tag_groping=True, **{"extra:Told": "No"}),
    )
    assert headline("Ours", view.counted, view.categories).endswith(
        "most are ogling and groping, each in 6 of the 12 tagged reports (50%)."
    )
    assert (
        ColumnCounts.of(view.counted, "Told").in_words()
        == "“No” and “Yes”: each in 6 of the 12 reports with an answer (50%)."
    )
    assert "no usual place" in usual_answers(view.counted)[0]
    assert what_they_share(view.counted, [view.counted["id"].notna()], view.categories)[0] == (
        "Of the 12 tagged reports: ogling (50%), groping (50%). "
        "Of the 12 stories that were read: park (50%), street (50%)."
    )


@pytest.mark.parametrize("seed", range(6))
def test_adding_unread_stories_changes_no_share(seed):
    random = np.random.default_rng(seed)
    stories = [f"A man {act} me at the {place}" for act in ("grabbed", "called") for place in ("street", "park", "inn")]
    groups = [at(number, random.integers(5, 30), story) for number, story in enumerate(stories)]
    for row in (row for group in groups for row in group if random.random() < [0, 0.05, 0.6][seed % 3]):
        row["tag_groping"] = random.random() < 0.5
    unread = [*at(7, random.integers(1, 900), UNREAD), *at(8, random.integers(1, 30), text="")]

    def shares(*groups):
        rows = view_of(table_of(*groups), Literal()).counted
        requests = {key: figures(share) for key, share in advise(rows).items()}
        return requests | {"groping": figures(category_share(rows, "groping"))}

    assert shares(*groups, unread) == shares(*groups)
    assert {"patrols", "parks"} <= shares(*groups).keys()
