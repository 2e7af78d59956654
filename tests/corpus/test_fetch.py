import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
from typer.testing import CliRunner

from safecity.cli import app
from safecity.corpus.fetch import fetch_corpus
from safecity.corpus.files import FILES, TERMS, Pinned, has_corpus
from safecity.corpus.join import load_corpus
from safecity.errors import SafeCityError

UPSTREAM_ONLY = "7,Oxygen on 5550100,09-03-2021 10:00,x,1,1,Help,x,x\n8,harassment,too,many,fields,1,1,x,x,x,x\n"


@pytest.fixture
def upstream(tiny_corpus):
    with (tiny_corpus / "located.csv").open("a") as file:
        file.write(UPSTREAM_ONLY)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tiny_corpus)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield {
            name: Pinned(f"{address}/{name}", hashlib.sha256((tiny_corpus / name).read_bytes()).hexdigest())
            for name in FILES
        }
        server.shutdown()


def test_a_download_keeps_only_the_papers_stories(upstream, private_home):
    shares = []
    folder = fetch_corpus(shares.append, upstream)
    assert shares[-1] == 1
    assert len(load_corpus().reports) == 7
    assert pd.read_csv(folder / "located.csv")["id"].tolist() == [1, 2, 3, 4, 5, 6]
    assert not any(b"5550100" in path.read_bytes() for path in private_home.rglob("*") if path.is_file())


@pytest.mark.parametrize(("damage", "message"), [("cut", "damaged"), ("gone", "could not be downloaded")])
def test_a_broken_download_leaves_no_corpus_and_can_be_tried_again(
    upstream, tiny_corpus, private_home, damage, message
):
    located = tiny_corpus / "located.csv"
    whole = located.read_bytes()
    located.write_bytes(whole[:200]) if damage == "cut" else located.unlink()
    with pytest.raises(SafeCityError, match=message):
        fetch_corpus(files=upstream)
    assert not has_corpus()
    assert sorted(path.name for path in (private_home / "corpus").iterdir()) == ["annotations", "stories"]
    located.write_bytes(whole)
    fetch_corpus(files=upstream)
    assert has_corpus()


def test_the_command_shows_the_terms_and_takes_no_for_an_answer(private_home):
    result = CliRunner().invoke(app, ["fetch"], input="n\n")
    assert TERMS in result.stderr
    assert result.exit_code != 0
    assert not private_home.exists()
