"""Requests to one server, which alone ever gets the token."""

import ipaddress
import json
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from safecity.errors import SafeCityError
from safecity.intake.servers.link import SignInNeeded
from safecity.messages import msg
from safecity.reports.reading import limits

_SECONDS_TO_CONNECT = 15
_SECONDS_OF_SILENCE = 120
_LONGEST_WAIT = 30
_RETRIES = 3
_MOST_REDIRECTS = 5
_CHUNK = 2**16
_BUSY = (429, 502, 503, 504)
NOT_ACCEPTED = msg("The server does not accept that sign-in.")
CUT_SHORT = msg("The download was cut short, so nothing was changed. Try again.")


def origin_of(address: str) -> str:
    """Give a server's scheme, host and port from any of its addresses. Raises `SafeCityError` unless it is safe.

    >>> origin_of("kf.example.org/#/forms/abc"), origin_of("http://127.0.0.1:8383/")
    ('https://kf.example.org', 'http://127.0.0.1:8383')
    """
    try:
        parts = urlsplit(address.strip() if "://" in address else f"https://{address.strip()}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not host or set(parts.netloc) & set("@\\ "):
        raise SafeCityError(
            msg("Give the server's address as your browser shows it, such as https://eu.kobotoolbox.org.")
        )
    if not (parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(host))):
        raise SafeCityError(
            msg("The address must begin with https://, or others could read your token and the stories.")
        )
    is_usual = port in (None, {"https": 443, "http": 80}[parts.scheme])
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{'' if is_usual else f':{port}'}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Connection:
    """One visit to a server. Its answers are held in memory, and together may not pass the limit for a file."""

    def __init__(self, address: str, authorization: str, refused: str, refusals: tuple[int, ...] = (401,)) -> None:
        """`refused` is what to say if the server answers with one of the `refusals`."""
        if not (authorization.isascii() and authorization.isprintable()):
            raise SignInNeeded(msg("That cannot be a token; copy it again."))
        self._origin = origin_of(address)
        self._authorization = authorization
        self._received = 0
        self._session = requests.Session()
        self._refused = refused
        self._refusals = refusals
        # A proxy would see a request that is not encrypted.
        self._session.trust_env = self._origin.startswith("https:")
        retry = Retry(
            connect=0,
            read=False,
            other=0,
            status=_RETRIES,
            status_forcelist=_BUSY,
            backoff_factor=1,
            retry_after_max=_LONGEST_WAIT,
            raise_on_status=False,
        )
        self._session.mount(self._origin, HTTPAdapter(max_retries=retry))

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def json(self, path: str, body: dict[str, str] | None = None) -> Any:
        """Ask for a path as `content` does, and read the answer as JSON."""
        try:
            return json.loads(self.content(path, body))
        except (ValueError, RecursionError):
            raise SafeCityError(
                msg(
                    "The server's answer is cut short or not what was expected, so nothing was changed. "
                    "Check its address."
                )
            ) from None

    def content(self, path: str, body: dict[str, str] | None = None) -> bytes:
        """Get a path, or post a `body` to it. Raises `SafeCityError` with the cause unless all of it arrives."""
        url = self._origin + path
        for _ in range(_MOST_REDIRECTS):
            with self._ask(url, body) as answer:
                if not answer.is_redirect:
                    self._check(answer.status_code)
                    return self._whole(answer)
                url = urljoin(url, answer.headers["Location"])
            if not url.startswith(f"{self._origin}/"):
                raise SafeCityError(
                    msg(
                        "The server points to another address, {address}, which was not contacted. If your form has "
                        "moved there, connect to that address.",
                        address=urlsplit(url).hostname,
                    )
                )
        raise SafeCityError(msg("The server keeps pointing elsewhere, so nothing was fetched."))

    def _ask(self, url: str, body: dict[str, str] | None) -> requests.Response:
        try:
            return self._session.request(
                "POST" if body else "GET",
                url,
                json=body,
                auth=self._signed,
                allow_redirects=False,
                stream=True,
                timeout=(_SECONDS_TO_CONNECT, _SECONDS_OF_SILENCE),
            )
        except requests.exceptions.SSLError:
            raise SafeCityError(
                msg("{address} could not prove who it is, so nothing was sent to it.", address=self._origin)
            ) from None
        except requests.RequestException:
            raise SafeCityError(
                msg("{address} could not be reached. Check the address and your internet.", address=self._origin)
            ) from None

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Add the token to a request. Given as a plain header, it would lose to an entry in the user's .netrc."""
        if self._authorization:
            request.headers["Authorization"] = self._authorization
        return request

    def _check(self, status: int) -> None:
        if status in self._refusals:
            raise SignInNeeded(self._refused)
        if status in (requests.codes.forbidden, requests.codes.not_found):
            raise SafeCityError(msg("The server has no such form, or this account may not see its submissions."))
        if status in _BUSY:
            raise SafeCityError(msg("The server is busy, so nothing was changed. Try again in a few minutes."))
        if status != requests.codes.ok:
            raise SafeCityError(msg("The server answered with error {code}, so nothing was changed.", code=status))

    def _whole(self, answer: requests.Response) -> bytes:
        announced = answer.headers.get("Content-Length", "")
        chunks = []
        self._check_size(self._received + (int(announced) if announced.isdecimal() else 0))
        try:
            for chunk in answer.iter_content(_CHUNK):
                self._received += len(chunk)
                self._check_size(self._received)
                chunks.append(chunk)
        except requests.RequestException:
            raise SafeCityError(CUT_SHORT) from None
        return b"".join(chunks)

    @staticmethod
    def _check_size(size: int) -> None:
        if size > limits.MAX_MEGABYTES * 2**20:
            raise SafeCityError(
                msg(
                    "The form holds more than the limit of {size} MB; export it in parts and load those.",
                    size=limits.MAX_MEGABYTES,
                )
            )
