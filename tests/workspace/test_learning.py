import json
import shutil
from pathlib import Path

import pytest

from kept_work import PASSPHRASE, readable
from own_categories import own_file
from safecity.analysis.language.search import review_queue
from safecity.errors import SafeCityError
from safecity.models import registry
from safecity.models.encoder.model import Encoder
from safecity.models.quick.model import story_keys
from safecity.workspace import keeping, learning, searches
from safecity.workspace.project_file import read_project, write_project
from safecity.workspace.results import data
from safecity.workspace.selection import SAMPLE, DatasetId
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.store import Workspace

UNTAGGED = {
    "calls": "My old neighbour kept phoning me every night.",
    "copy": "My old neighbour kept phoning me every night!",
    "plain": "A man laughed loudly at the market.",
}


def view(session):
    session.wait_for(data.scores)
    return session.get(data.view)


def answer(session, report, category="phone_calls"):
    return view(session).table.set_index("id").loc[report, [f"has_{category}", f"by_{category}"]].tolist()


@pytest.fixture
def session():
    session = Session(Shelf())
    session.load_file(own_file(70, UNTAGGED), "ours.csv")
    return session


def test_an_upload_is_learnt_in_memory_for_itself_alone_and_no_story_is_read_twice(session, private_home, monkeypatch):
    assert answer(session, "calls")[1] == ""
    searches.save(session, view(session).declared, "Markets", "market")
    session.edit("corrections", {f"r{number}": {"markets": number % 2 == 0} for number in range(40)})
    monkeypatch.setattr(Encoder, "predict", None)
    learning.learn_from_tags(session)
    assert (answer(session, "calls"), answer(session, "plain")) == ([True, "model"], [False, "model"])
    assert "markets" not in session.learnt.settings.details["verdicts"]
    assert not private_home.exists()

    queue = review_queue(view(session).table, view(session))["id"].tolist()
    assert {*queue[:2]} in ({"calls", "plain"}, {"copy", "plain"})
    assert not learning.has_new_tags(session)
    session.edit("corrections", {"plain": {"phone_calls": False}})
    assert learning.has_new_tags(session)

    upload = session.current
    session.open(SAMPLE)
    assert (session.checkpoint.name, "learnt" in session.checkpoints) == ("encoder", False)
    session.open(upload)
    assert session.checkpoint.name == "learnt"
    learning.forget(session)
    assert answer(session, "calls")[1] == ""


def test_a_kept_datasets_model_is_locked_travels_with_it_and_goes_with_its_reports(session, private_home, cheap_keys):
    session.workspace.lock.create(PASSPHRASE)
    learning.learn_from_tags(session)
    keeping.keep(session, "Ours")
    assert "verdicts" not in readable()
    assert not list(private_home.glob("models/*"))

    later = Session(Shelf())
    assert "learnt" not in later.checkpoints
    later.workspace.lock.unlock(PASSPHRASE)
    later.refresh()
    assert answer(later, "calls") == [True, "model"]

    (story,) = story_keys([view(later).table["text"][0]])
    assert story in registry.load_checkpoint(later.learnt).arrays["stories"]
    keeping.erase(later, ["r0"])
    assert story not in registry.load_checkpoint(later.learnt).arrays["stories"]

    keeping.keep_project(
        later, read_project(write_project(later.workspace, "Ours", "another one here"), "another one here")
    )
    assert (later.current.name, later.checkpoint.name) == ("Ours (2)", "learnt-2")
    keeping.delete(later, "Ours", with_models=False)
    assert list(later.workspace.locked_models()) == ["learnt-2"]


def test_what_was_learnt_on_another_encoder_is_learnt_again_unasked(session, private_home):
    keeping.keep(session, "Ours")
    learning.learn_from_tags(session)
    file = private_home / "models/learnt/settings.json"
    settings = json.loads(file.read_text())
    settings["details"]["encoder"] = "0" * 32
    file.write_text(json.dumps(settings))
    later = Session(Shelf(), Workspace())
    assert later.checkpoint.name == "encoder"
    later.use_model("learnt")
    with pytest.raises(SafeCityError, match="learn from your tags again"):
        view(later)
    later.wait_for(data.reading)
    learning.renew(later)
    assert answer(later, "calls") == [True, "model"]
    assert [path.name for path in private_home.glob("models/*")] == ["learnt"]


def test_what_was_learnt_in_the_last_release_works_at_once_and_is_learnt_again(private_home, encoder):
    released = Path(__file__).parent / "format-2"
    expected = json.loads((released / "expected.json").read_text("utf-8"))
    shutil.copytree(released / "home", private_home)
    session = Session(Shelf())
    session.workspace.lock.unlock(expected["passphrase"])
    session.refresh()
    session.open(DatasetId("kept", expected["dataset"]))
    earlier = session.learnt
    assert earlier.settings.details["encoder"] != encoder.digest
    assert session.checkpoint is earlier
    carried = session.wait_for(data.scores)
    assert carried.settings.details["private_threshold"] == encoder.settings.details["private_threshold"]

    learning.renew(session)
    assert (session.checkpoint.name, session.learnt.settings.details["encoder"]) == (earlier.name, encoder.digest)
    before, after = (each.table().filter(like="pred_") for each in (carried, session.wait_for(data.scores)))
    assert (before == after[before.columns]).mean().min() > 0.9
