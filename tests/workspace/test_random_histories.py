"""Random sequences of exports with slips, her own exports, edits, undoing, erasing and restoring.

Each report has a name in its story, an address and a point that no other has, so any scrap of it can be searched for.
"""

import io
import json
import random
import re

import pandas as pd
import pytest

from kept_work import PASSPHRASE, days_pass, in_project, loaded, own_export, undo, updated
from safecity.corpus.sample import load_sample
from safecity.reports.place_names import name_keys
from safecity.workspace import keeping
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.storage import restoring
from safecity.workspace.storage.backups import archives, tending

pytestmark = pytest.mark.usefixtures("cheap_keys")
STORIES = [story for story in load_sample().reports["text"].drop_duplicates() if len(story.split()) > 8]
SECRET = re.compile(r"zq[a-z]{2}x|16\.\d\d077", re.IGNORECASE)


def report(number, story):
    word = "Zq{}x".format
    letter = "abcdfghjklmnpqrstvwxyz"[number]
    return {
        "id": f"r{number}",
        "story": f"{story} His name is {word(letter + 'n')}.",
        "date": f"2024-03-{number + 1:02}",
        "time": f"{number}:15",
        "latitude": f"16.{40 + number}077",
        "longitude": "73.4",
        "place": f"{word(letter + 'p')} Apartments",
        "category": ("Staring", "Phone calls", "Blank calls")[number % 3],
        "status": "Approved",
    }


def secrets_in(text):
    return {each.lower() for each in SECRET.findall(text)}


def spelt_out(database):
    """Every cell of every table, with any Parquet in it opened."""
    with database.reading() as connection:
        names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        cells = [cell for name in names for row in connection.execute(f"SELECT * FROM {name}") for cell in row]
    return " ".join(
        pd.read_parquet(io.BytesIO(cell)).to_csv() if isinstance(cell, bytes) and cell[:4] == b"PAR1" else str(cell)
        for cell in cells
    )


class Story:
    """One user with one dataset, and the source that she exports it from."""

    def __init__(self, seed, monkeypatch):
        self.chance, self.monkeypatch = random.Random(seed), monkeypatch
        self.unsent = [report(number, story) for number, story in enumerate(self.chance.sample(STORIES, 22))]
        self.secrets = {each["id"]: secrets_in(str(each)) for each in self.unsent}
        self.source = [self.unsent.pop(0) for _ in range(8)]
        self.files, self.own_files, self.states, self.erased = [self.file(self.source)], [], [], set()
        self.has_restored = False
        self.session = Session(Shelf())
        self.session.store.lock.create(PASSPHRASE)
        keeping.keep(loaded(self.session, self.files[0]), "Ours")

    @staticmethod
    def file(rows):
        return pd.DataFrame(rows).to_csv(index=False).encode()

    @property
    def holdings(self):
        return self.session.holdings("Ours")

    def state(self):
        held = self.holdings
        reports = held.reports.assign(source_id=held.source_ids, is_held=held.reports["id"].isin(held.held))
        return reports, json.loads(json.dumps(held.reading)), self.session.store.entries("Ours")

    def any_report(self):
        return self.session.dataset.reports.iloc[self.chance.randrange(len(self.session.dataset.reports))]

    # What she does

    def export(self):
        chance = self.chance
        for row in chance.sample(self.source, 3):
            row |= chance.choice(
                [
                    {"story": SECRET.sub(chance.choice(["[name]", "Mr X", ""]), row["story"])},
                    {"place": "Main Road", "latitude": "", "longitude": ""},
                    {"time": "23:45"},
                    *({"status": status} for status in ("Withdrawn", "Pending", "Approved")),
                ]
            )
        self.source += [self.unsent.pop(0) for _ in range(min(chance.randrange(3), len(self.unsent)))]
        self.files.append(self.file(self.source))
        self.update(self.files[-1])

    def slip(self):
        slip = self.chance.choice([{"story": ""}, {"place": "", "date": ""}, {"status": "Rejected"}, None])
        rows = [row | (slip or {}) if turn > 1 else row for turn, row in enumerate(self.source)]
        content = self.file(rows) if slip else self.chance.choice(self.files)
        before, number = self.state(), len(self.holdings.updates)
        updated(self.session, content, takes_older=True)
        if len(self.holdings.updates) > number:
            undo(self.session)
            after = self.state()
            pd.testing.assert_frame_equal(after[0], before[0])
            assert after[1:] == before[1:]

    def update(self, content):
        before, number = self.state(), len(self.holdings.updates)
        updated(self.session, content)
        self.states += [before[0]] * (len(self.holdings.updates) - number)

    def undo(self):
        if not (self.holdings.undoable and self.states):
            return
        undo(self.session)
        self.own_files = []
        expected = self.states.pop().query("id not in @self.erased").reset_index(drop=True)
        pd.testing.assert_frame_equal(self.state()[0], expected)

    def own_export(self):
        self.own_files.append(own_export(self.session))
        before = self.state()
        assert updated(self.session, self.chance.choice(self.own_files)).changes_nothing
        after = self.state()
        pd.testing.assert_frame_equal(after[0], before[0])
        assert after[2] == before[2]

    def edit(self):
        for _ in range(3):
            each, chance = self.any_report(), self.chance
            key = name_keys(pd.Series([each["place"]]))[0]
            anchor = json.dumps([*(None if pd.isna(v) else v for v in each[["latitude", "longitude"]]), "", key])
            where = {"kind": "spots", "name": each["place"], "mark": anchor}
            kinds = {
                "corrections": {each["id"]: chance.choice([{"groping": chance.random() < 0.5}, None])},
                "mended": {each["id"]: chance.choice([{"text": f"She says: {each['text']}"}, {"time": 60}, None])},
                "placed": {each["place"]: [15.5, 73.5]},
                "approved_names": {each["place"]: True},
                "place_names": {anchor: "Her name for it"},
                "drives": {each["id"]: {"where": where, "first": "2024-01-01", "last": None}},
            }
            for kind in chance.sample(sorted(kinds), 3):
                self.session.edit(kind, kinds[kind])

    def merge_categories(self):
        self.session.edit("category_joins", {"blank_calls": self.chance.choice(["phone_calls", "ogling", None])})

    def erase(self):
        ids = sorted({*self.holdings.reports["id"], *(i for past in self.holdings.past for i in past.reports["id"])})
        self.erased |= {chosen := self.chance.choice(ids), chosen.partition("-")[0]}
        keeping.erase(self.session, [chosen])
        self.check_disk(set().union(*(own for each, own in self.secrets.items() if each not in self.erased)))

    def let_time_end(self):
        had_past = bool(self.holdings.past)
        if self.chance.random() < 0.5:
            keeping.make_final(self.session, "Ours", self.holdings)
        else:
            days_pass(self.monkeypatch, 31)
            self.session.refresh()
        assert not self.holdings.past
        if had_past:
            # The backup that takes a restore back holds another line of history, for its own 30 days.
            self.check_disk(secrets_in(self.holdings.reports.to_csv()), with_backups=not self.has_restored)

    def back_up(self):
        tending.back_up(self.session.store.lock)

    def restore(self):
        if backups := archives.local(self.session.store.lock.folder):
            restoring.restore(self.session.store.lock, self.chance.choice(backups))
            self.session.refresh()
            # Her exports of a later state than the restored one are news to it.
            self.states, self.own_files, self.has_restored = [], [], True

    # What must hold

    def check(self):
        reports = self.holdings.reports.assign(id=self.holdings.source_ids)
        assert reports["id"].is_unique
        assert set(reports["id"]) <= self.secrets.keys() - self.erased
        assert all(secrets_in(str(each)) <= self.secrets[each["id"]] for each in reports.to_dict("records"))

    def check_disk(self, allowed, *, with_backups=True):
        lock = self.session.store.lock
        assert secrets_in(spelt_out(lock.kept)) <= allowed
        for backup in archives.local(lock.folder) * with_backups:
            with backup.opened(lock.folder, lock.keys) as database:
                assert secrets_in(spelt_out(database)) <= allowed
        self.check_project()

    def check_project(self):
        assert secrets_in(in_project(self.session)) == secrets_in(self.holdings.reports.to_csv())


STEPS = {
    Story.export: 5,
    Story.slip: 3,
    Story.edit: 4,
    Story.undo: 2,
    Story.own_export: 2,
    Story.merge_categories: 1,
    Story.erase: 2,
    Story.let_time_end: 1,
    Story.back_up: 2,
    Story.restore: 1,
}


@pytest.mark.parametrize("seed", [4, 7])
def test_undoing_is_exact_and_what_has_gone_for_good_is_nowhere(seed, monkeypatch):
    story = Story(seed, monkeypatch)
    steps = [step for step, times in STEPS.items() for _ in range(times)]
    for step in [*story.chance.sample(steps, len(steps)), Story.check_project, Story.let_time_end]:
        if len(story.session.dataset.reports):
            print(step.__name__)
            step(story)
            story.check()
