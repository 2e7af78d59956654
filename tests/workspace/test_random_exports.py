"""Random sequences of edited exports double no report, lose none, and move no edit to another story.

Each report carries its true number in a kept column, which matching never looks at.
"""

import random
from dataclasses import replace

import pandas as pd
import pytest

from safecity.corpus.sample import load_sample
from safecity.reports.reading.identity import Identifier, hashes
from safecity.reports.table import new_table
from safecity.workspace.updates import changes, history
from safecity.workspace.updates.incoming import Incoming
from safecity.workspace.updates.plan import ANOTHER, Plan

TRUTH = "extra:truth"
STORIES = load_sample().reports["text"].drop_duplicates().tolist()
PICKED_FROM_A_LIST = ["Staring", "He stared at me", "He whistled at me", "He followed me"]
COLUMNS = ["text", "date", "time", "place", "latitude", "longitude", "tags", TRUTH]


class Platform:
    """A source whose moderators add, reword, correct, redact, reject and delete reports."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.stories = self.random.sample(STORIES, len(STORIES))
        self.ids = ("stable", "renumbered", "none")[seed % 3]
        self.rows, self.rejected, self.made = {}, set(), 0
        self.add(25)

    def add(self, number):
        chance = self.random
        for _ in range(number):
            self.made += 1
            spot = chance.randrange(6)
            self.rows[str(self.made)] = {
                "text": chance.choice(PICKED_FROM_A_LIST) if chance.random() < 0.2 else self.stories.pop(),
                "date": pd.Timestamp("2024-01-01") + pd.Timedelta(days=self.made // 2 + chance.randrange(5)),
                "time": self.made * 7 % 1440,
                "place": f"Stop {spot}",
                "latitude": 16.5 + spot / 100,
                "longitude": 73.4,
                "tags": chance.choice(["", "ogling"]),
                TRUTH: str(self.made),
            }

    def moderate(self):
        chance = self.random
        for truth in chance.sample(sorted(self.rows), 6):
            row, words = self.rows[truth], self.rows[truth]["text"].split()
            change = chance.choice(
                [
                    {"text": " ".join([*words, "It happened again."])},
                    {"text": " ".join(word for word in words if chance.random() < 0.8) or "He did"},
                    {"text": self.stories.pop()},
                    {"text": "[removed]"},
                    {"date": row["date"] + pd.Timedelta(days=1)},
                    {"place": f"{row['place']}, Port Sample"},
                    {"place": "Somewhere Else", "tags": "stalking"},
                    {},
                ]
            )
            row |= change if row["text"] != "[removed]" else {}
            if chance.random() < 0.15:
                self.rejected.add(truth)
            elif not change:
                del self.rows[truth]
        self.add(chance.randrange(6))

    def export(self, *, whole=False):
        chance, table = self.random, pd.DataFrame(list(self.rows.values()), columns=COLUMNS)
        numbers = {"stable": table[TRUTH], "renumbered": table.index + 1, "none": ""}[self.ids]
        table = table.assign(source=numbers).astype({"source": "str"})
        if not whole:
            table = table.tail(chance.choice([8, 99, 99])).sample(frac=1, random_state=chance.randrange(99))
            table = table.drop(columns=chance.choice([[], [], ["latitude", "longitude"], ["tags"]]))
        source = table.pop("source").reset_index(drop=True)
        table = new_table(table.assign(id=table[TRUTH], line=range(len(table))))
        table["id"] = Identifier(hashes(source)).name(source, table)
        rejected = table[TRUTH].isin(self.rejected)
        return Incoming("export", table[~rejected].reset_index(drop=True), table[rejected])


def run(seed, steps=4):
    """Give how many rows were matched, and how many of them had to be asked about."""
    platform, rows, asked = Platform(seed), 0, 0
    holdings = changes.first_holdings(platform.export(whole=True))
    # Her edits are keyed by id, so an id that ever stands for another report has moved them.
    truths = dict(zip(holdings.reports["id"], holdings.reports[TRUTH], strict=True))
    expected, erased = set(truths.values()), set()
    for _ in range(steps):
        platform.moderate()
        export = platform.export()
        plan = Plan.of(holdings, export)
        answers = {
            row: next((each for each in reports if truths.get(each) == export.rows[TRUTH][row]), ANOTHER)
            for row, reports in plan.questions.items()
        }
        rows, asked = rows + len(export.rows), asked + len(answers)
        holdings = changes.updated(replace(plan, answers=answers), {}, {}).holdings
        before, expected = expected, (expected | set(export.reports[TRUTH])) - set(export.withdrawn[TRUTH]) - erased
        for report, truth in zip(holdings.reports["id"], holdings.reports[TRUTH], strict=True):
            assert truths.setdefault(report, truth) == truth
        assert sorted(holdings.reports[TRUTH]) == sorted(expected)
        if (luck := platform.random.random()) < 0.2 and holdings.undoable:
            holdings, expected = history.undone(holdings, {}).holdings, before
        elif luck < 0.5:
            report = platform.random.choice(holdings.reports["id"].tolist())
            holdings, erased = history.erased(holdings, {}, [report]).holdings, erased | {truths[report]}
    return rows, asked


@pytest.mark.parametrize("seed", [0, 1, 2, 10])
def test_no_report_is_doubled_or_lost_and_few_are_asked_about(seed):
    rows, asked = run(seed)
    assert asked <= rows / 10
