"""The offer to download the research corpus."""

from driving import label_of, labelled, run_page, said, settled
from safecity.workspace.selection import CORPUS


def test_your_data_shows_the_terms_and_opens_the_corpus_once_they_are_accepted(tiny_corpus, monkeypatch):
    monkeypatch.setattr(
        "safecity.corpus.fetch.fetch_corpus", lambda _: monkeypatch.setenv("SAFECITY_CORPUS", str(tiny_corpus))
    )
    app = run_page("your_data")
    assert "for research only" in said(app)
    settled(labelled(app.button, "Accept the terms").click())
    assert app.session_state["session"].current == CORPUS
    assert not any(label_of(each).startswith("Accept the terms") for each in run_page("your_data", app).button)
