from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from brief_reports import Literal, at
from invented_reports import table_of
from safecity.analysis.trust import to_check
from safecity.analysis.trust_wording import trust_sentences
from safecity.analysis.view import build_view, suggested_for
from safecity.models.scoring import Scores, score
from safecity.reports.dataset import Dataset, Edits
from safecity.sharing.disclosure import disclose
from safecity.sharing.private import held_back
from safecity.sharing.public.wording import Words
from toys import Additive, view_of

# The toy model says groping for "grabbed", whatever the language round it.
YES, NO = "Un señor que estaba en la esquina me grabbed", "Un señor que estaba en la esquina me gritó"


def any_language(**changes):
    model = Literal()
    model.settings = replace(model.settings, languages=None, **changes)
    return model


def spanish(tags=(), count=60, stories=(YES, NO), **columns):
    rows = at(0, count, **columns)
    for number, row in enumerate(rows):
        row |= {"text": f"{stories[number % 2]}, y no era la primera vez que pasaba ({number})."}
        row["tag_groping"] = tags[number] if number < len(tags) else None
    return rows


def right(count):
    return [number % 2 == 0 for number in range(count)]


def reasons(view):
    return held_back.reasons_kept_out(view, view.counted).value_counts().to_dict()


def test_until_a_language_is_proven_its_predictions_count_nowhere_and_clear_nothing():
    view = view_of(table_of(spanish(right(29)), at(1, 8, "A man grabbed me in the street")), any_language())
    assert view.table["by_groping"].value_counts().to_dict() == {
        "": 31,
        "source": 29,
        "model": 8,
        "you": 0,
        "search": 0,
    }
    assert view.table["by_place_type"].eq("model").sum() == 8
    assert suggested_for(view.table.iloc[30], view.categories) == ["groping"]
    assert reasons(view) == {held_back.UNPROVEN: 60, "": 8}
    assert "Tag or check at least 1 more" in trust_sentences(view.trust["es"], view.declared)
    assert len(to_check(view.counted, "es", ["groping"])) == 31


@pytest.mark.parametrize("as_corrections", [False, True])
def test_thirty_that_agree_prove_it(as_corrections):
    reports = table_of(spanish([] if as_corrections else right(30)))
    edits = Edits(
        corrections={
            name: {"groping": yes} for name, yes in zip(reports["id"], right(30 * as_corrections), strict=False)
        }
    )
    view = view_of(reports, any_language(), edits)
    assert view.table["has_groping"].tolist() == right(60)
    assert reasons(view) == {"": 60}
    assert trust_sentences(view.trust["es"], view.declared).startswith(
        "Spanish: 60 reports. The model's answers count."
    )


def test_agreement_is_beyond_chance_so_a_model_that_always_says_yes_fails():
    tags = [number % 10 > 0 for number in range(200)]
    always = view_of(table_of(spanish(tags, 200, (YES, YES))), any_language()).trust["es"].categories["groping"]
    assert (always.both / always.predicted, always.kappa, always.is_good) == (0.9, pytest.approx(0), False)
    noisy = [tag != (number % 7 == 0) for number, tag in enumerate(right(200))]
    agreement = view_of(table_of(spanish(noisy, 200)), any_language()).trust["es"].categories["groping"]
    assert agreement.kappa == pytest.approx(cohen_kappa_score(noisy, right(200)))


def test_one_story_told_many_times_and_stories_learnt_by_heart_prove_nothing():
    repeated = [row | {"text": row["text"].partition("(")[0]} for row in spanish(right(60))]
    assert view_of(table_of(repeated), any_language()).trust["es"].overall.checked == 2
    assert not view_of(table_of(spanish(right(60))), any_language(trained_on="Ours")).trust["es"].counts("groping")


def with_learnt(reports, read, beneath, *names):
    verdict = {"yes": 30, "no": 30, "learnt": [30, 0, 0, 30], "encoder": None}
    settings = replace(read.settings, details=read.settings.details | {"verdicts": dict.fromkeys(names, verdict)})
    return build_view(Dataset("Test", "upload", reports), Scores(settings, read.arrays, beneath))


def two_labels():
    model = Additive(groping={"grabbed": 0.6}, threat={"grabbed": 0.6})
    model.settings = replace(model.settings, languages=None)
    return model


@pytest.mark.parametrize("groping", [[], [number % 3 == 0 for number in range(40)]], ids=["untagged", "disagreeing"])
def test_one_category_does_not_unlock_another(groping):
    rows = [row | {"tag_threat": tag} for row, tag in zip(spanish(groping), [*right(40), *[None] * 20], strict=True)]
    view = view_of(table_of(rows, at(1, 8, "A man grabbed me")), two_labels())
    assert view.table["by_threat"].eq("model").sum() == 20 + 8
    assert view.table["by_groping"].eq("model").sum() == 8
    assert suggested_for(view.table.iloc[50], view.categories) == ["groping"]
    assert "count for threat. The rest are only suggestions." in trust_sentences(view.trust["es"], view.declared)
    assert len(to_check(view.counted, "es", view.trust["es"].untested)) == (0 if groping else 60)


def test_mending_single_ticks_does_not_test_the_model():
    rows = [row | {"tag_threat": tag} for row, tag in zip(spanish(), [*right(30), *[None] * 30], strict=True)]
    mended = Edits(corrections={f"r{number}": {"threat": False} for number in range(30, 60, 2)})
    assert view_of(table_of(rows), two_labels(), mended).trust["es"].categories["threat"].kappa == 1


def test_what_was_learnt_in_spanish_is_not_thereby_proven_in_english():
    rows = [row | {"tag_threat": tag} for row, tag in zip(spanish(), right(60), strict=True)]
    reports = table_of(rows, at(1, 8, "A man grabbed me"))
    read = score(reports["text"], two_labels())
    english = with_learnt(reports, read, read, "threat").trust["en"]
    assert (english.counts("threat"), english.counts("groping")) == (False, True)


def test_learning_her_tags_does_not_prove_the_reading_of_homes():
    reports = table_of(spanish(right(60)))
    read = score(reports["text"], any_language())
    guessing = Scores(read.settings, read.arrays | {"probabilities": np.ones((60, 1))})
    view = with_learnt(reports, read, guessing, "groping")
    assert view.trust["es"].counts("groping")
    assert reasons(view) == {held_back.UNPROVEN: 60}


def test_one_home_that_the_model_missed_ends_its_say_in_that_language():
    reports = table_of(spanish(right(60)), at(1, 8))
    marked = Edits(in_public={reports["id"][0]: False, reports["id"][60]: False})
    assert reasons(view_of(reports, any_language(), marked)) == {held_back.UNPROVEN: 59, held_back.BY_YOU: 2, "": 7}


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        *(
            (home, held_back.ADDRESS)
            for home in (
                *(
                    "Afuera de mi casa",
                    "Edificio Los Pinos",
                    "Devant chez elle",
                    "Na porta do prédio",
                    "Vor der Haustür",
                ),
                *("uske ghar ke bahar", "उसके घर के बाहर", "आमच्या चाळीत", "मेरो डेरा", "قدام بيتها", "Nyumbani kwangu"),
            )
        ),
        ("আমার বাড়ির সামনে", held_back.UNGUARDED),
        *((public, "") for public in ("Plaza San Martín", "Casablanca", "घाटकोपर स्टेशन", "ميدان التحرير")),
    ],
)
def test_a_proven_language_lets_no_home_address_through(place, reason):
    assert reasons(view_of(table_of(spanish(right(30), 30, place=place)), any_language())) == {reason: 30}


def test_a_place_typed_in_a_language_without_home_words_waits_for_a_review():
    turkish = ("Bir adam köşede beni takip etti ve grabbed", "Bir adam köşede bana laf attı")
    rows = [row | {"text": f"{turkish[n % 2]}, bu ilk değildi ({n})."} for n, row in enumerate(spanish(right(60)))]
    view = view_of(table_of([row | {"place": "Evimin önü"} for row in rows]), any_language())
    assert view.trust["tr"].tells_circumstances
    assert reasons(view) == {held_back.UNGUARDED: 60}


def test_the_briefs_shares_are_out_of_the_reports_that_could_answer():
    view = view_of(table_of(spanish(), at(1, 10, "A man grabbed me"), at(2, 10)), any_language())
    said = Words(disclose(view).summary).findings
    assert ("About 10 reports* come under “Groping”.", "That is out of about 20 reports that could be read.") in said
