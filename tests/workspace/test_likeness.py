"""Each rule by which a row is recognised is the one that its own example meets."""

import pandas as pd
import pytest

from safecity.reports.table import new_table
from safecity.workspace.updates.holdings import Holdings
from safecity.workspace.updates.likeness import BY_CONTENT, BY_ID, DOUBTFUL, IDENTICAL
from safecity.workspace.updates.matching import match

STORY = "A man called Zorvik stood behind me on the bus and would not move away until the last stop."
NAMELESS, SHORTER = STORY.replace("Zorvik ", ""), "A man stood behind me on the bus for long, until the stop."
ANEW = "Someone kept pressing against my back throughout that journey."
KEPT = {"id": "1", "text": STORY, "date": "2024-03-04", "time": 600, "place": "Depot"}
OTHERS = [
    {"id": str(n), "text": f"Report {n}: boys {n} shouted {n} outside {n}", "date": f"2023-01-0{n}", "time": n}
    for n in range(2, 6)
]
DATE, TIME, PLACE = {"date": "2024-05-06"}, {"time": 700}, {"place": "Market"}
NO_TIME, NO_ID, ONE_WEEK = {"time": None}, {"id": ""}, {"alone": True}
RULES = (IDENTICAL, *BY_ID, *BY_CONTENT, *DOUBTFUL)
EXAMPLES = [
    {"tags": "ogling"},
    DATE | TIME | PLACE,
    {"text": NAMELESS} | DATE | TIME,
    {"text": SHORTER} | TIME,
    {"text": ANEW},
    {"text": "", "time": None, "place": ""},
    NO_ID | {"text": SHORTER},
    NO_ID | ONE_WEEK | NO_TIME | {"text": NAMELESS},
    NO_ID | {"text": NAMELESS} | TIME,
    NO_ID | DATE | TIME,
    NO_ID | {"text": "[removed]"},
    {"id": "9", "text": NAMELESS},
    {"text": ANEW} | TIME,
    NO_ID | {"text": ANEW},
    NO_ID | {"text": ANEW} | TIME,
    NO_ID | NO_TIME | {"text": SHORTER} | PLACE,
    NO_ID | DATE | TIME | PLACE,
]


@pytest.mark.parametrize(
    ("rule", "change"), list(zip(RULES, EXAMPLES, strict=True)), ids=[rule.name[:30] for rule in RULES]
)
def test_a_rules_example_is_recognised_by_it_and_only_a_doubtful_one_is_asked_about(rule, change):
    newer = pd.DataFrame([KEPT | change, *(() if "alone" in change else OTHERS)]).drop(columns="alone", errors="ignore")
    found = match(Holdings.of(new_table(pd.DataFrame([KEPT, *OTHERS]))), new_table(newer), newer["id"].astype("str"))
    assert found.rules[0] is rule
    assert (0 in found.same.index) == (rule in (IDENTICAL, *BY_ID, *BY_CONTENT))
    assert (0 in found.unclear) == (rule in DOUBTFUL)
