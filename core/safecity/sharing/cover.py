"""What a brief says on the user's word: its audience, title and note, and the findings and requests that she picked."""

import io
from base64 import b64encode
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from safecity.analysis.patterns.asks import ASKS, AUDIENCES, PUBLIC
from safecity.errors import SafeCityError
from safecity.messages import msg, without_controls
from safecity.phrases import listed

LIMITS = {"title": 90, "organisation": 70, "note": 700, "contact": 100}
REQUEST_LIMITS = {"to": 60, "action": 200}
"""The characters for which the pages have room."""
MOST_FINDINGS = 5
MOST_REQUESTS = 4
TOO_MANY_FINDINGS = msg("The brief has room for five findings.")
TOO_MANY_REQUESTS = msg("The brief has room for four requests.")
_NOTE_WIDTH = 105
_NOTE_LINES = 7
_LOGO_PIXELS = (600, 200)
_MOST_LOGO_PIXELS = 40_000_000


class Request(NamedTuple):
    """What she asks of whom, and by when."""

    to: str = ""
    action: str = ""
    """With `to`, blank where the suggestion's own words stand, in whichever language the brief has."""
    by: date | None = None
    basis: str = ""
    """The key of the suggestion that it began from, whose reason and place are printed under it."""
    translations: tuple[tuple[str, str, str], ...] = ()
    """Her words for it in other languages: each one's code, `to` and `action`."""

    @property
    def words(self) -> tuple[str, str]:
        """Whom it asks and what, as printed."""
        to, action = ASKS[self.basis][:2] if self.basis in ASKS else ("", "")
        return without_controls(self.to) or to, without_controls(self.action) or action


@dataclass(frozen=True)
class Cover:
    """All that a brief says on the user's word. Raises `SafeCityError` for more than it has room for."""

    title: str = ""
    organisation: str = ""
    note: str = ""
    written: date = field(default_factory=date.today)
    verified: str = "none"
    """How many of the reports the organisation has checked: none, some or all."""
    requests: tuple[Request, ...] | None = None
    """None until she has changed the suggested ones."""
    audience: str = PUBLIC
    findings: tuple[str, ...] | None = None
    """The keys of those that she picked; None for the most useful ones."""
    contact: str = ""
    logo: str = field(default="", repr=False)
    """As `read_logo` gives it."""

    def __post_init__(self) -> None:
        texts = [(name, getattr(self, name), limit) for name, limit in LIMITS.items()]
        for request in self.requests or ():
            texts += [("addressee", request.to, REQUEST_LIMITS["to"])]
            texts += [("request", request.action, REQUEST_LIMITS["action"])]
            if not (request.basis or (request.to.strip() and request.action.strip())):
                raise SafeCityError(msg("A request needs both an addressee and what you ask of them."))
        for name, text, limit in texts:
            if len(text) > limit:
                # The page's boxes hold no more than this, so only a command meets it.
                raise SafeCityError(f"The {name} has {len(text):,} characters, and the brief has room for {limit}.")
        if len(self.requests or ()) > MOST_REQUESTS:
            raise SafeCityError(TOO_MANY_REQUESTS)
        if len(self.findings or ()) > MOST_FINDINGS:
            raise SafeCityError(TOO_MANY_FINDINGS)
        if self.audience not in AUDIENCES:
            raise SafeCityError(f"A brief can be for {listed(AUDIENCES, either=True)}.")

    @property
    def note_lines(self) -> list[str]:
        """As typed, as far as the first page has room; beyond that, lines run on."""
        lines = [line for line in self.note.splitlines() if line.strip()]
        fits = sum(-(-len(line) // _NOTE_WIDTH) for line in lines) <= _NOTE_LINES
        return lines if fits else [" ".join(lines)]


def read_logo(content: bytes) -> str:
    """Redraw a picture as a small PNG in base 64, without its metadata. Raises `SafeCityError` for any other file."""
    from PIL import Image, ImageOps

    try:
        picture = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF"])
        if picture.width * picture.height > _MOST_LOGO_PIXELS:
            raise SafeCityError(msg("That picture is too large for a logo. Save a smaller copy."))
        logo = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SafeCityError(msg("A logo must be a PNG, JPEG, WebP or GIF picture.")) from error
    logo.thumbnail(_LOGO_PIXELS)
    logo.info.clear()
    logo.save(saved := io.BytesIO(), "PNG", optimize=True)
    return b64encode(saved.getvalue()).decode()
