"""KoboToolbox's forms and submissions (kobotoolbox/kpi, API version 2)."""

from collections.abc import Collection
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from safecity.errors import SafeCityError
from safecity.intake.servers.connection import NOT_ACCEPTED, Connection, origin_of
from safecity.intake.servers.kobo_export import as_export
from safecity.intake.servers.link import Fetched, Link
from safecity.messages import msg

_PAGE = 1000


def sign_in(address: str, email: str, secret: str) -> Link:
    """Take the account's API key, which is its token. Nothing is sent."""
    return Link("kobo", origin_of(address), secret.strip())


def forms(link: Link) -> dict[str, str]:
    """Give the title of each deployed form that the account can see, by its path."""
    with _connect(link, NOT_ACCEPTED) as server:
        assets = _every(server, "/api/v2/assets/", "uid", q="asset_type:survey")
    deployed = (each for each in assets if each.get("has_deployment"))
    return {f"/api/v2/assets/{quote(each['uid'], safe='')}/": each["name"] or each["uid"] for each in deployed}


def fetch(link: Link, known_headers: Collection[str]) -> Fetched:
    """Fetch every submission, since an edit has no time and a deletion leaves no marker."""
    with _connect(link, msg("KoboToolbox does not accept the API key any more. Give the new one.")) as server:
        form = server.json(f"{link.form}?format=json").get("content") or {}
        submissions = _every(server, f"{link.form}data/", "_id", sort='{"_id":1}')
    return Fetched(*as_export(form, submissions, known_headers), frozenset(str(each["_id"]) for each in submissions))


def _connect(link: Link, refused: str) -> Connection:
    # Django REST framework answers a wrong token with either, by the order of its settings.
    return Connection(link.address, f"Token {link.token}", refused, refusals=(401, 403))


def _every(server: Connection, path: str, key: str, **asked: str) -> list[dict[str, Any]]:
    """Follow a list's pages, which may be shorter than asked for. Raises `SafeCityError` if any row is missing."""
    query = urlencode({"format": "json", "limit": _PAGE, **asked})
    rows = dict[Any, dict[str, Any]]()
    counts = set[int]()
    while True:
        page = server.json(f"{path}?{query}")
        before = len(rows)
        rows |= {each[key]: each for each in page["results"]}
        counts.add(page["count"])
        if not page.get("next") or len(rows) == before:
            break
        # Behind a proxy, a server may not know its own address.
        query = urlsplit(page["next"]).query
    if counts != {len(rows)}:
        raise SafeCityError(
            msg("The server's list changed or broke off on the way, so nothing was changed. Try again.")
        )
    return list(rows.values())
