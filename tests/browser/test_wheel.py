"""The wheel, installed outside the checkout, is the whole product with its privacy settings."""

import csv
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from driving import PAGES, go_to, visit
from safecity.paths import app_root, asset
from safecity.research.bench.serving import server


@pytest.fixture(scope="module")
def no_checkout_on_the_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def safecity(tmp_path_factory, no_checkout_on_the_path):
    """The installed command. Its environment borrows this one's dependencies, but not its copy of the project."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=app_root(), check=True
    )
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", {"base": folder / "env", "platbase": folder / "env"})
    python, (wheel,) = Path(paths["scripts"]) / "python", folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", wheel], check=True)
    (Path(paths["purelib"]) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    root = subprocess.check_output([python, "-c", "import safecity.paths as p; print(p.app_root())"], cwd=folder)
    assert Path(root.decode().strip()).is_relative_to(folder.resolve())
    return python.with_name("safecity")


def test_classify(safecity, tmp_path):
    (tmp_path / "stories.csv").write_text("text\nA man groped me on the bus.\n")
    printed = subprocess.check_output([safecity, "classify", "stories.csv"], cwd=tmp_path, text=True)
    (row,) = csv.DictReader(printed.splitlines())
    assert (row["status"], row["pred_groping"]) == ("ok", "1")


def handshake(port, host):
    with socket.create_connection(("127.0.0.1", port)) as connection:
        headers = f"Host: {host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        connection.sendall(f"GET /_stcore/stream HTTP/1.1\r\n{headers}Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode())
        return int(connection.recv(12)[9:])


def test_dashboard_serves_every_page_on_a_file_and_privately(safecity, page, tmp_path):
    with server(tmp_path / "home", command=[safecity, "dashboard", asset("sample.csv")]) as address:
        expect(visit(page, address).locator(".sc-lead")).to_contain_text("sample.csv: 300 reports")
        titles = page.get_by_test_id("stSidebarNavLink").all_inner_texts()
        assert len(titles) == len(PAGES)
        for title in titles:
            assert go_to(page, title).get_by_role("alert").count() == 0, title
        assert page.get_by_text("Shared mode").count() == 0
        port = urlsplit(address).port
        assert (handshake(port, "localhost"), handshake(port, "elsewhere.example")) == (101, 403)
    assert not (tmp_path / "home").exists()
