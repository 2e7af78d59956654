"""One brief, and every form in which it can be taken away."""

import hashlib
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from safecity.geography.streets.packs import Streets, installed
from safecity.messages import ENGLISH, Language
from safecity.sharing.cover import Cover as Cover
from safecity.sharing.finished import Finished
from safecity.sharing.public import aggregates, page, pictures, word_file, workbook
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import Summary


@dataclass(frozen=True, eq=False)
class Brief:
    """A summary with the user's words. It holds no report, so nothing that it writes can hold one."""

    words: Words
    streets: Streets

    @cached_property
    def html(self) -> str:
        """The two pages."""
        return page.write_page(self.words, self.streets)

    def draft(self) -> str:
        """Write the two pages, stamped as a draft."""
        return page.write_page(self.words, self.streets, is_draft=True)

    def word_file(self) -> bytes:
        """Write a copy that can be edited."""
        return word_file.write_word_file(self.words, self.streets)

    def tall_picture(self) -> bytes:
        """Draw it as one PNG that reads on a phone."""
        return pictures.tall_picture(self.words, self.streets)

    def pictures(self) -> dict[str, bytes]:
        """Draw the map and each chart as SVG and PNG, and the tall picture, by file name."""
        return pictures.slides(self.words, self.streets) | {"phone.png": self.tall_picture()}

    def workbook(self) -> bytes:
        """Write the figures by year, area and category for Excel."""
        return workbook.write_workbook(self.words)

    def csv(self) -> bytes:
        """Write the printed figures as CSV."""
        return aggregates.brief_csv(self.words.summary, self.words.cover)

    def geojson(self) -> str:
        """Write the places as GeoJSON."""
        return aggregates.brief_geojson(self.words.summary)

    @cached_property
    def key(self) -> str:
        """Identifies it by what it says, whichever day it is printed on."""
        cover, language = self.words.cover, self.words.language
        said = self.words.summary, replace(cover, written=date.min), cover.logo, language.code, language.translations
        return hashlib.sha256(repr(said).encode()).hexdigest()[:16]

    def record(self) -> dict[str, Any]:
        """Give the entry of `Edits.issued` that keeps it."""
        return {
            self.key: asdict(Finished.of(self.words.cover.written, self.words.language(self.words.title()), self.html))
        }


def brief_html(summary: Summary, cover: Cover, streets: Streets | None = None, language: Language = ENGLISH) -> str:
    """Write the brief as one HTML page, with its map over `streets`: by default, those on this computer."""
    return Brief(Words(summary, language, cover), installed() if streets is None else streets).html
