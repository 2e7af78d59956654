"""Invented reports in categories that no shipped model knows, whose tags follow from what the stories say."""

import numpy as np

from toys import table
from uploads import csv_bytes

CALLS = ("kept phoning me", "phoned at midnight", "made blank phone calls", "is phoning from new numbers")
THREATS = ("threatened to hurt me", "threatens my family", "made a threat", "was threatening us")
OTHER = ("stood in my way", "sang at us", "laughed loudly", "blocked the door", "walked too close")
WHO = ("A man", "Some boy", "A stranger", "An old fellow", "One passenger", "A shop worker", "A tall student")
WHERE = ("market", "bridge", "college", "station", "temple", "garden", "office", "cinema", "harbour", "library", "mall")
WHEN = ("on Monday", "last week", "after lunch", "this winter", "yesterday", "before class", "during the fair", "twice")


def own_reports(count=120, seed=0, **columns):
    """A third tell of phone calls and a quarter of threats. "Urgent" is given by lot, and "rare" to four."""
    random = np.random.default_rng(seed)
    calls, threats = random.random(count) < 1 / 3, random.random(count) < 1 / 4
    texts = []
    for call, threat in zip(calls, threats, strict=True):
        acts = [random.choice(each) for each, holds in ((CALLS, call), (THREATS, threat), (OTHER, True)) if holds]
        who, where, when = (random.choice(each) for each in (WHO, WHERE, WHEN))
        texts.append(f"{who} from the {where} {' and '.join(acts)} {when}.")
    tags = {"phone_calls": calls, "threat": threats, "urgent": random.random(count) < 0.4, "rare": np.arange(count) < 4}
    return table(texts, **{f"tag_{name}": values for name, values in tags.items()} | columns)


def own_file(count, untagged):
    """The same as a spreadsheet with a list of tags, followed by some `untagged` stories by id."""
    reports = own_reports(count)
    names = {"phone_calls": "Phone Calls", "threat": "Threat", "urgent": "Urgent"}
    tags = [[label for name, label in names.items() if row[f"tag_{name}"]] for row in reports.to_dict("records")]
    rows = zip(reports["id"], reports["text"], (", ".join(each) or "Blocked way" for each in tags), strict=True)
    return csv_bytes([["id", "story", "tags"], *rows, *([*each, ""] for each in untagged.items())])
