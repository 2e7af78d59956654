"""The briefs that were finished, kept so that they can be downloaded again."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any


@dataclass(frozen=True)
class Finished:
    """One brief that was handed over, as `Edits.issued` holds it."""

    day: str
    """In ISO form."""
    title: str
    page: str = field(repr=False)
    """Compressed, in base 64."""

    @classmethod
    def of(cls, day: date, title: str, html: str) -> "Finished":
        """Pack a brief."""
        return cls(day.isoformat(), title, b64encode(zlib.compress(html.encode())).decode())

    @property
    def html(self) -> str:
        """The brief as it was printed."""
        return zlib.decompress(b64decode(self.page)).decode()


def finished_briefs(issued: Mapping[str, Mapping[str, Any]]) -> dict[str, Finished]:
    """Read `Edits.issued`, newest first."""
    briefs = {key: Finished(each["day"], each["title"], each["page"]) for key, each in reversed(list(issued.items()))}
    return dict(sorted(briefs.items(), key=lambda pair: pair[1].day, reverse=True))
