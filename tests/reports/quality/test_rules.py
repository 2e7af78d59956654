"""Each rule of the data checks fires on its own example, and the doubt says so."""

import re
from functools import cache
from itertools import accumulate
from pathlib import Path

import pandas as pd
import pytest

import pseudo
from invented_reports import HARBOUR, HILL, NAMES, ordinary, spot, table_of, telling
from safecity.analysis.view import build_view
from safecity.reports.dataset import Dataset
from safecity.reports.quality import CheckName, assess, wording
from safecity.reports.quality.rules import Certainty, CheckRule
from safecity.translations.catalogues import language_of, read_catalogue

DOCS = (Path(__file__).parents[3] / "docs" / "methods" / "data-checks.md").read_text("utf-8")
LISTED = re.findall(r"\| (?:`([a-z-]+)`)? \| `([a-z-]+)` \| (proven|asks[^|]*) \| \S.* \|", DOCS)
CHECKS = accumulate((check for check, _, _ in LISTED), lambda above, own: own or above)
BY_NAME = {str(rule): rule for rule in CheckRule}
RULES = {name: (check, BY_NAME[name]) for check, (_, name, _) in zip(CHECKS, LISTED, strict=True)}
OUTCOMES = dict(zip(Certainty, ("proven", "asks; likely no", "asks; likely yes"), strict=True))
DAY = pd.Timestamp("2022-08-15")
MOMENT = {"date": DAY, "time": 1080}
STORY = "A man on a scooter followed me all the way home from the evening market."
ANSWERS = [f"This is answer {letter} of the form, which is long enough to be a sentence." for letter in "ABCDEF"]
DALE = {"city": "Dale", "latitude": 25.3, "longitude": 50.1}
NOWHERE = {"city": "Midfield", "latitude": 19.123456, "longitude": 56.654321}
MUMBAI = {"city": "Mumbai", "latitude": 19.07283, "longitude": 72.88261}
"""GeoNames' own point."""
NAIROBI = {"city": "Nairobi", "latitude": -1.31, "longitude": 36.81}
LANE = spot(0) | {"place": "Baker Lane", "latitude": 16.45, "date": pd.Timestamp("2021-05-14")}
SCOOTER = ["A man on a grey scooter slapped me near the bakery.", "Slapped from behind, grey scooter, by the bakery."]
STREETS = [letter * 3 for letter in "bcdfghjklmnp"]


def phones(count=120, town=HARBOUR):
    """Reports with points of their own."""
    return [row | {"latitude": row["latitude"] + n / 1e6} for n, row in enumerate(ordinary(count, town))]


def pin(places, town=HARBOUR, north=0.034567, east=0.023456):
    point = {"latitude": town["latitude"] + north, "longitude": town["longitude"] + east}
    return [town | point | {"place": place} for place in places]


def centre(town=HARBOUR):
    return pin([town["city"]] * 30, town) + phones(60, town)


def that_day(times, **town):
    return [spot(n % 30, **town) | {"date": DAY, "time": time} for n, time in enumerate(times)]


def timed(times, seed=1):
    return [row | {"time": time} for row, time in zip(ordinary(len(times), seed=seed), times, strict=True)]


def turned(rows, **columns):
    return [row | {"latitude": row["longitude"], "longitude": row["latitude"]} | columns for row in rows]


def picked(count):
    return [row | {"text": ANSWERS[n % 6]} for n, row in enumerate(ordinary(count))]


EXAMPLES = {
    "sent-again": [spot(0) | MOMENT | {"text": STORY}] * 2,
    "common-words-resent": picked(120) + picked(1) * 4,
    "same-day": [spot(n) | MOMENT | {"text": STORY, "time": 600 * n} for n in range(2)] + ordinary(),
    "same-paragraph": [row | {"text": STORY * 3} for row in ordinary(2)] + ordinary(),
    "one-sitting": [row | {"text": STORY} for row in that_day(range(600, 605))] + ordinary(),
    "nothing-apart": [{"text": answer} for answer in ANSWERS[:4] * 10],
    "crowding-one-day": [row | {"text": STORY} for row in that_day(range(600, 1140, 90))] + ordinary(),
    "common-words-meet": picked(120) + picked(1),
    "same-reporter": [LANE | {"time": time, "reporter_number": 1} for time in (1202, 1220)] + ordinary(),
    "same-details": [LANE | {"text": text, "time": 1202} for text in SCOOTER] + ordinary(),
    "same-details-that-day": [LANE | {"text": text} for text in SCOOTER] + ordinary(),
    "sudden-burst": [LANE | {"text": text, "time": 1202} for text in ("Slapped", "Me golpeó", "थप्पड़")] + ordinary(),
    "impossible-latitude": [{"latitude": 106.8, "longitude": -6.2}],
    "off-the-ice": turned(ordinary(1, MUMBAI)) + ordinary(20, MUMBAI),
    "among-namesakes": turned(ordinary(1, NAIROBI)) + ordinary(20, NAIROBI),
    "near-a-pole": turned(ordinary(8, MUMBAI)),
    "mirrored": turned(ordinary(8, NAIROBI)) + ordinary(8, NAIROBI),
    "towns-far-away": [NOWHERE | {"place": f"{name}, {town}"} for name in STREETS[:4] for town in ("Hillby", "Dale")]
    + ordinary(60, HILL)
    + ordinary(60, DALE),
    "names-far-away": [NOWHERE | {"place": name} for name in NAMES[:20]] + ordinary(),
    "many-cities": [NOWHERE | {"city": city} for city in ["Hillby", "Dale", "Weir", "Fen"] * 3] + ordinary(),
    "only-the-city": centre(),
    "like-other-centres": centre() + pin(["Hillby"] * 4, HILL) + phones(40, HILL),
    "centre-in-every-town": centre() + centre(HILL) + centre(DALE) + pin(["City Centre"] * 12, north=0.021),
    "names-from-elsewhere": pin(NAMES[:12]) + ordinary(),
    "gazetteer-point": [MUMBAI] * 12 + phones(60, MUMBAI),
    "gazetteer-square": [MUMBAI | {"place": "Clock Tower"}] * 12 + phones(60, MUMBAI),
    "listed-pin": pin(["Harbourton"] * 12) + ordinary(200),
    "often-the-city": pin(["Harbourton", "Quay"] * 6)
    + [row | {"place": "Harbourton"} for row in phones(90)[:22]]
    + phones(90)[22:],
    "called-the-centre": pin(["City Centre"] * 12) + phones(),
    "whole-minutes": pin(["Ridge"] * 12, north=0.05, east=0.05) + phones(),
    "names-of-one-district": pin(f"{street}, Old Quarter" for street in STREETS) + phones(),
    "names-on-city-point": [MUMBAI | {"place": street} for street in STREETS[:5]] + phones(60, MUMBAI),
    "many-names": pin(["Escalator", "Tea stall", "Platform 2", *STREETS[:6]]) + phones(),
    "nameless-pin": pin([""] * 12) + phones(),
    "town-again": centre() + pin(["Hillby"] * 2, HILL) + phones(40, HILL),
    "centres-grid": centre() + pin(["Harbourton"] * 30, east=0.041234) + pin(["Quay"], east=0.061234),
    "lone-town": centre() + pin(["Hillby"], HILL) + phones(40, HILL),
    "outside-its-district": [
        spot(0) | {"place": f"{NAMES[n % 20]}, Old Quarter", "latitude": 16.5 + 0.00031 * (n % 20)} for n in range(60)
    ]
    + pin(["Mill Road, Old Quarter"] * 12, north=0.0611)
    + ordinary(200),
    "agreed-point": centre() + pin(["Amber Chowk"]) + [spot(0)] * 2,
    "named-in-addresses": [row | {"city": "Old Port", "place": "Quay, Harbourton"} for row in ordinary(20)] + phones(),
    "same-streets": [row | {"city": "Old Port"} for row in ordinary(20)] + phones(),
    "future-date": [{"date": pd.Timestamp("2205-03-01")}],
    "blank-date": [{"date": pd.Timestamp("1970-01-01")}],
    "stamp-across-continents": that_day([637] * 30, town=MUMBAI) + that_day([637] * 10, town=NAIROBI) + ordinary(),
    "stamp-against-stories": telling(that_day([637] * 40), "at night") + ordinary(),
    "few-stamps": that_day([540, 840, 1200] * 100) + ordinary(),
    "odd-minute": that_day([637] * 40) + ordinary(),
    "round-minute": that_day([1260] * 40) + ordinary(),
    "runs-against-stories": telling(that_day(range(602, 662, 3)), "at night") + ordinary(),
    "run-with-stories": telling(that_day(range(602, 662, 3)), "one morning") + ordinary(),
    "run-by-night": that_day(range(1262, 1322, 3)) + ordinary(),
    "run-by-day": that_day(range(602, 662, 3)) + ordinary(),
    "only-midnight": timed([0] * 20),
    "midnight-against-stories": telling(timed([0] * 30), "one afternoon") + ordinary(),
    "midnight-among-late-hours": timed([0, 0, 0, 1320, 1380] * 10),
    "towering-midnight": timed([0] * 40) + ordinary(),
    "busy-day": that_day([None] * 40) + ordinary(),
    "nights-by-day": telling(timed(range(540, 990, 15)), "at night"),
    "rest-unproven": telling(that_day(range(602, 722, 3)) + timed([1300, 700]), "at night") + ordinary(),
    "nights-mostly-by-day": telling(timed(range(540, 990, 75)), "at night"),
    "few-nights-by-day": telling(timed([540, 700, 900]), "at night"),
    "early-against-stories": telling(timed([150, 195] * 8), "one afternoon") + timed([900]),
    "no-afternoon": timed(range(60, 780, 20)),
    "busy-small-hours": timed([*range(60, 300, 8), *range(480, 1080, 20), 1280, 1330, 1400]),
}


def test_every_rule_has_an_example_a_name_of_its_own_and_a_line_in_the_docs():
    assert EXAMPLES.keys() == RULES.keys() == BY_NAME.keys()
    listed = {name: outcome for _, name, outcome in LISTED}
    assert listed == {name: OUTCOMES[rule.certainty] for name, (_, rule) in RULES.items()}


def test_every_check_that_may_ask_has_words_to_ask_in():
    asking = {check for check, rule in RULES.values() if rule.certainty != Certainty.PROVEN}
    assert CheckName.INCIDENT in asking
    assert all(wording.asking(check).question.endswith("?") for check in asking)


@cache
def pseudo_language():
    return language_of(read_catalogue(pseudo.catalogue()))


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_rule_fires_on_its_example_and_the_doubt_names_it(name):
    check, rule = RULES[name]
    doubts = build_view(Dataset(name, "upload", table_of(EXAMPLES[name])), None).doubts
    fired = {str(each): doubt for doubt in doubts for each in doubt.rules}
    assert name in fired
    assert (fired[name].check, fired[name].proven) == (check, rule.certainty == Certainty.PROVEN)
    assert f"{rule.reason} (Rule: {name})" in wording.reason(fired[name])
    assert wording.question(fired[name]).endswith("?")
    greek = pseudo_language()
    for words in (wording.question, wording.detail, wording.effect):
        assert not re.search(r"\b(?:the|reports?|they|is|are|may)\b", greek(words(fired[name])))


def test_a_few_places_on_one_pin_are_asked_about_where_points_are_seldom_shared():
    def rules(rows):
        return [str(rule) for doubt in assess(table_of(rows)).questions for rule in doubt.rules]

    assert rules(pin(STREETS[:4] * 2) + phones()) == ["many-names"]
    assert rules(pin(["Quay", "Old Quay", "Quay steps", "Quay wall"] * 2) + phones()) == []
