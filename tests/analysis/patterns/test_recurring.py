import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from place_reports import at, rows_of
from safecity.analysis.patterns import recurring, wording
from safecity.analysis.patterns.descriptions import descriptions_in, find_descriptions
from safecity.analysis.places.atlas import Atlas
from safecity.reports.categories import Categories
from safecity.research.simulation.rates import invented_rates
from safecity.research.simulation.trials import ANY_FINDING

FORMS = Categories.named(["indecent_exposure", "ogling"])
EXPOSURE = {"tag_indecent_exposure": True, "tag_ogling": False}
ACCOUNTS = [
    "A man on a red scooter exposed himself by the gate.",
    "Some guy had parked his red scooty and flashed us.",
    "He sat on a red bike with his trousers open.",
    "On our walk a fellow riding a red motorcycle showed himself.",
]


def found(*groups):
    town = [
        at(f"Market {number}", 1000 * number, range(number, 300, 30), "A man stared.", tag_ogling=True)
        for number in range(5, 20)
    ]
    rows = rows_of(*groups, *town)
    descriptions = find_descriptions(rows)
    return recurring.find_patterns(rows, Atlas(rows).places().labels, descriptions, FORMS), rows, descriptions


def accounts(days=(1, 9, 20, 33), norths=(0, 30, 60, 90), stories=ACCOUNTS):
    return [
        at("Amber Park", north, [day], text=story, **EXPOSURE)[0]
        for day, north, story in zip(days, norths, stories, strict=True)
    ]


def test_separate_accounts_of_one_description_are_one_lead():
    (pattern,), rows, descriptions = found(accounts())
    assert pattern.stands_out
    title = "Indecent exposure. Described in each story: someone on a two-wheeler (colour: red)"
    assert (wording.title(pattern, FORMS), pattern.days) == (title, 4)
    assert rows.loc[pattern.rows, "text"].tolist() == ACCOUNTS
    assert wording.in_common(rows.loc[pattern.rows], descriptions, FORMS) == {
        "someone on a two-wheeler (colour: red)": 4,
        "indecent exposure": 4,
    }


@pytest.mark.parametrize(
    "change",
    [
        {"days": [5, 5, 5, 6]},
        {"days": [None] * 4},
        {"norths": [0, 1000, 2000, 3000]},
        {"stories": [ACCOUNTS[0]] * 4},
        {"stories": [f"{ACCOUNTS[0]} {word}" for word in ("", "Again.", "Disgusting!", "Help")]},
    ],
    ids=["two days", "no dates", "far apart", "copies", "near copies"],
)
def test_these_are_no_corroboration(change):
    assert found(accounts(**change))[0] == []


def test_what_happens_all_over_the_city_is_no_pattern():
    everywhere = [
        at(f"Park {number}", 1000 * number, range(number, 90, 20), "A man on a bike flashed.", **EXPOSURE)
        for number in range(5, 20)
    ]
    assert found(*everywhere)[0] == []


@pytest.mark.parametrize(
    ("story", "descriptions"),
    [
        ("I was on my red scooter and a man stared.", set()),
        ("A man followed my car. I was wearing a blue jacket.", set()),
        ("A 14 year old boy whistled.", set()),
        ("Ramesh uncle from the next lane stared.", set()),
        ("The auto-driver was a middle-aged man.", {"an auto or rickshaw driver", "a middle-aged man"}),
        ("He wore a black helmet.", {"someone in a helmet", "someone in a helmet (colour: black)"}),
    ],
)
def test_descriptions_are_the_harassers_and_never_a_name(story, descriptions):
    assert descriptions_in(story) == descriptions


def test_the_groups_expected_by_chance_agree_with_enumeration():
    tests = pd.DataFrame({"trials": [3, 8, 8, 40], "fewest": [3, 3, 5, 3], "rate": [0.1, 0.02, 0.2, 0.01]})
    thresholds = np.array([1e-6, 1e-4, 2e-3, 1e-2])
    attainable = [binom.sf(np.arange(fewest, days + 1) - 1, int(days), rate) for days, fewest, rate in tests.to_numpy()]
    expected = [sum(each[each <= threshold].max(initial=0) for each in attainable) for threshold in thresholds]
    assert recurring._expected_by_chance(tests, thresholds) == pytest.approx(expected)


def test_planted_places_are_found_and_shuffled_days_seldom_draw_a_claim():
    """`safecity simulate` in small: the bounds allow for the few runs."""
    power, claims = invented_rates(runs=3, sizes=[20, 100])
    assert power.filter(regex="^Twice the usual", axis="index")["100 days"].min() >= 2 / 3
    assert power.filter(like="rare description", axis="index")["20 days"].item() >= 2 / 3
    assert claims.loc[ANY_FINDING].mean() <= 1 / 6
