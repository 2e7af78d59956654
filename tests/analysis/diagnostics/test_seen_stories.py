from dataclasses import replace

from keyword_reports import keyword_reports
from safecity.analysis.diagnostics.seen_stories import NO_CORPUS, NO_SOURCE, NOT_KNOWN, find_training
from safecity.models.function import checkpoint_of
from safecity.models.training.new_model import training_parts
from safecity.reports.dataset import Dataset
from safecity.workspace.results.data import scores
from safecity.workspace.results.studies import study_of
from safecity.workspace.selection import SAMPLE
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.uploads import Upload
from toys import Additive, settings, table, view_of

CORPUS = table(
    ["He stared at us", "A bag was snatched", "he STARED at us!", "He stared at the bus", "Someone whistled"],
    split=["train", "train", "test", "test", "dev"],
    tag_ogling=[True, False, False, True, False],
)
SHIPPED, OURS = settings("ogling"), replace(settings("ogling"), trained_on="Ours")


def found(settings, dataset, *sources):
    return find_training(settings, dataset, dataset.reports, *sources)


def test_the_training_split_and_its_twins_are_marked_in_any_dataset():
    assert found(SHIPPED, Dataset("", "corpus", CORPUS), CORPUS).trained.tolist() == [1, 1, 1, 0, 0]
    upload = Dataset("", "upload", table(["Someone whistled", "A bag was snatched."]))
    assert found(SHIPPED, upload, CORPUS).trained.tolist() == [0, 1]
    assert found(SHIPPED, upload, None).caveat == NO_CORPUS


def test_a_users_model_is_scored_only_on_what_its_training_held_out():
    reports = keyword_reports()
    held_out = training_parts(reports)["test"].index.tolist()
    kept = found(OURS, Dataset("Ours", "kept", reports), None, reports)
    lost = found(OURS, Dataset("ours.csv", "upload", reports), None)
    assert reports.index[~kept.trained].tolist() == reports.index[~lost.trained].tolist() == held_out
    assert (kept.caveat, lost.caveat) == ("", NO_SOURCE)


def test_only_a_users_encoder_has_also_seen_the_corpus():
    corpus, own = Dataset("", "corpus", CORPUS), keyword_reports()
    assert not found(OURS, corpus, CORPUS, own).trained.any()
    assert found(replace(OURS, kind="encoder"), corpus, CORPUS, own).trained.sum() == 3


def test_neighbours_come_from_the_training_split_and_exclude_the_story_itself():
    training, view = found(SHIPPED, Dataset("", "corpus", CORPUS), CORPUS), view_of(CORPUS)
    assert training.nearest(view, 3)[0]["id"].tolist() == ["r0"]
    assert training.nearest(view, 0)[0].empty


def test_a_model_from_elsewhere_is_taken_to_have_learnt_only_the_datasets_own_training_split():
    elsewhere = replace(SHIPPED, trained_on="")
    assert found(elsewhere, Dataset("", "upload", CORPUS), None).trained.tolist() == [1, 1, 1, 0, 0]
    unsplit = found(elsewhere, Dataset("", "upload", CORPUS.assign(split="")), CORPUS)
    assert (unsplit.trained.any(), len(unsplit.stories), unsplit.caveat) == (False, 0, NOT_KNOWN)


def test_no_real_story_is_offered_beside_the_invented_sample(monkeypatch):
    session, toy = Session(Shelf()), checkpoint_of(Additive(ogling={}))
    monkeypatch.setattr(session, "corpus", lambda: Dataset("", "corpus", CORPUS))
    session.use_model(session.add_model(toy))

    def training_stories():
        session.wait_for(scores)
        return study_of(session, toy, "", with_trained=False).training.stories["text"].tolist()

    assert (session.current, training_stories()) == (SAMPLE, [])
    session.open_upload(Upload.of("ours", table(["He stared"])))
    assert training_stories() == ["He stared at us", "A bag was snatched"]
