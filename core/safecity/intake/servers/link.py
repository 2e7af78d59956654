"""Which form on which server a dataset is tied to, and what fetching it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from safecity.errors import SafeCityError
from safecity.messages import Message, msg

Platform = Literal["kobo", "odk"]
PLATFORMS: dict[Platform, str] = {"kobo": "KoboToolbox", "odk": "ODK Central"}
SECRETS: dict[Platform, Message] = {"kobo": msg("API key"), "odk": msg("Password")}
"""What each platform calls the thing that she signs in with."""


class SignInNeeded(SafeCityError):
    """The server does not accept the token or the password."""


@dataclass(frozen=True)
class Link:
    """An account on a server, and once she has chosen it, a form. Its fields are stored, behind the lock only."""

    platform: Platform
    address: str
    token: str = field(repr=False)
    email: str = ""
    """For ODK Central, whose tokens last a day, the account to sign in to again."""
    form: str = ""
    """The form's path on the server."""
    title: str = ""
    submitted: Sequence[str] = field(default=(), repr=False)
    """The ids of all that the form is known to have had."""
    deleted: Sequence[str] = field(default=(), repr=False)
    """Those of them that it lacked when it was last fetched."""


class Fetched(NamedTuple):
    """All of a form's submissions, as the file that the platform would export."""

    content: bytes
    suffix: str
    submissions: frozenset[str]
    """Their ids."""
