"""Signing in, listing forms and fetching one, on either platform."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from safecity.errors import SafeCityError
from safecity.intake.servers import kobo, odk
from safecity.intake.servers.link import PLATFORMS, Fetched, Link, Platform
from safecity.messages import msg

_CLIENTS = {"kobo": kobo, "odk": odk}


def sign_in(platform: Platform, address: str, email: str, secret: str) -> tuple[Link, dict[str, str]]:
    """Sign in with Kobo's API key or Central's password, and give the account's forms' titles by their paths."""
    if not secret.strip():
        raise SafeCityError(msg("Give the API key.") if platform == "kobo" else msg("Give the password."))
    with _expecting(platform):
        link: Link = _CLIENTS[platform].sign_in(address, email, secret)
        forms: dict[str, str] = _CLIENTS[platform].forms(link)
    if not forms:
        raise SafeCityError(msg("This account can see no form that is open for submissions."))
    return link, forms


def fetch(link: Link, known_headers: Collection[str]) -> Fetched:
    """Fetch all of a form's submissions, as like a dataset's earlier files as the platform allows."""
    with _expecting(link.platform):
        fetched: Fetched = _CLIENTS[link.platform].fetch(link, known_headers)
    return fetched


@contextmanager
def _expecting(platform: Platform) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, ValueError):
        raise SafeCityError(
            msg("The server does not answer as {platform} does. Check its address.", platform=PLATFORMS[platform])
        ) from None
