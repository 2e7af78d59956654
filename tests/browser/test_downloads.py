"""The corpus and a model on the hub, each from its button and a server on loopback. `test_streets.py` has the third."""

import hashlib
import json
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect

from corpus.conftest import tiny_corpus  # noqa: F401
from driving import go_to, idle, press, upload, visit
from safecity.corpus.files import FILES
from safecity.research.bench.serving import HOME_SCRIPT, server
from tiny_transformers import save_classifier

COMMIT = "c0ffee" + "0" * 34
# The corpus's addresses and checksums are no setting, so the app starts with the test's own in their place.
REPINNED_APP = """
import json, sys
from streamlit.web.cli import main
from safecity.corpus.files import FILES, Pinned

FILES.update({name: Pinned(*pin) for name, pin in json.loads(sys.argv[1]).items()})
main(["run", sys.argv[2]])
"""


@contextmanager
def serving(files):
    """Serve bytes by their paths, with the headers that the hub sends. Yields the address and the paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(path := urlsplit(self.path).path)
            content = files.get(path, b"")
            self.send_response(200 if path in files else 404)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("ETag", sha256(content))
            self.send_header("X-Repo-Commit", COMMIT)
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{http.server_port}", asked
        finally:
            http.shutdown()


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def test_the_corpus_comes_once_its_terms_are_accepted_and_a_damaged_file_is_fetched_again(page, tmp_path, tiny_corpus):  # noqa: F811
    files = {f"/{name}": (tiny_corpus / name).read_bytes() for name in FILES}
    with serving(files) as (upstream, asked):
        pins = {name: (f"{upstream}/{name}", sha256(files[f"/{name}"])) for name in FILES}
        command = [sys.executable, "-c", REPINNED_APP, json.dumps(pins), HOME_SCRIPT]
        with server(tmp_path / "home", command=command, NO_PROXY="127.0.0.1") as address:
            visit(page, address, "your_data").get_by_text("Get the research corpus").click()
            expect(idle(page).get_by_text("for research only")).to_be_visible()
            assert asked == []

            whole, files["/located.csv"] = files["/located.csv"], b"cut off"
            expect(press(page, "Accept the terms").get_by_role("alert")).to_contain_text("located.csv arrived damaged")
            files["/located.csv"] = whole
            expect(press(page, "Accept the terms").locator(".sc-lead").first).to_contain_text("7 reports")
            assert asked == [*files, "/located.csv"]
            expect(go_to(page, "Your data").get_by_text("Get the research corpus")).to_have_count(0)


def on_the_hub(repository, files):
    """The paths by which the hub describes a model and gives out its files."""
    tree = [{"type": "file", "path": name, "size": len(each), "oid": sha256(each)} for name, each in files.items()]
    return {
        f"/api/models/{repository}/revision/main": json.dumps({"id": repository, "sha": COMMIT}).encode(),
        f"/api/models/{repository}/tree/{COMMIT}": json.dumps(tree).encode(),
        **{f"/{repository}/resolve/{COMMIT}/{name}": content for name, content in files.items()},
    }


def test_a_model_comes_from_the_hub_without_its_code_or_pickles(page, tmp_path):
    folder = save_classifier(tmp_path / "tiny", ["Verbal", "Physical"], keywords=["shouted", "grabbed"])
    files = {path.name: path.read_bytes() for path in folder.iterdir()} | {"model.py": b"#", "pytorch_model.bin": b"#"}
    stories = (
        b"text,label\nA man shouted.,Verbal\nHe shouted.,Verbal\nHe grabbed me.,Physical\nHe shouted at me.,Physical\n"
    )
    with serving(on_the_hub("someone/theirs", files)) as (hub, asked):
        settings = {"HF_ENDPOINT": hub, "HF_HOME": str(tmp_path / "hub"), "NO_PROXY": "127.0.0.1"}
        with server(tmp_path / "home", **settings) as address:
            upload(visit(page, address, "your_data"), "ours.csv", stories)
            go_to(page, "Models").get_by_role("tab", name="Use your own model").click()
            page.get_by_label("its name on the Hugging Face hub").fill("someone/theirs")
            assert asked == []
            expect(press(page, "Open the model").locator(".sc-lead")).to_contain_text("right label to 75%")
    fetched = {path.rpartition("/")[2] for path in asked if "/resolve/" in path}
    assert fetched == {"config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"}
