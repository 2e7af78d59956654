"""One brief, and every form in which it can be taken away."""

import hashlib
import io
import zipfile
from dataclasses import dataclass
from functools import cached_property

from safecity.geography.streets.packs import Streets, installed
from safecity.messages import ENGLISH, Language
from safecity.sharing.cover import Cover as Cover
from safecity.sharing.public import aggregates, page, pictures
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import Summary


@dataclass(frozen=True, eq=False)
class Brief:
    """A summary with the user's words. It holds no report, so nothing that it writes can hold one.

    All but the draft raise `SafeCityError` until the model has checked the stories.
    """

    words: Words
    streets: Streets

    @cached_property
    def html(self) -> str:
        """The two pages."""
        return page.write_page(self.words, self.streets)

    @cached_property
    def key(self) -> str:
        """Identifies it by what its pages say, but for the day on which they are printed."""
        undated = self.html.replace(self.words.language.value(self.words.cover.written), "", 1)
        return hashlib.sha256(undated.encode()).hexdigest()[:16]

    def draft(self) -> str:
        """Write the two pages, stamped as a draft."""
        return page.write_page(self.words, self.streets, is_draft=True)

    def word_file(self) -> bytes:
        """Write a copy that can be edited."""
        from safecity.sharing.public.word_file import write_word_file

        return write_word_file(self.words, self.streets)

    def workbook(self) -> bytes:
        """Write the figures by year, area and category for Excel."""
        from safecity.sharing.public.workbook import write_workbook

        return write_workbook(self.words)

    def tall_picture(self) -> bytes:
        """Draw it as one PNG that reads on a phone."""
        return pictures.tall_picture(self.words, self.streets)

    def pictures(self) -> dict[str, bytes]:
        """Draw the map and each chart as SVG and PNG, and the tall picture, by file name."""
        return pictures.slides(self.words, self.streets) | {"phone.png": self.tall_picture()}

    def zipped_pictures(self) -> bytes:
        """Put those in one ZIP."""
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, each in self.pictures().items():
                archive.writestr(name, each)
        return content.getvalue()

    def csv(self) -> bytes:
        """Write the printed figures as CSV."""
        return aggregates.brief_csv(self.words.summary, self.words.cover)

    def geojson(self) -> str:
        """Write the places as GeoJSON."""
        return aggregates.brief_geojson(self.words.summary)


def brief_html(summary: Summary, cover: Cover, streets: Streets | None = None, language: Language = ENGLISH) -> str:
    """Write the brief as one HTML page, with its map over `streets`: by default, those on this computer."""
    return Brief(Words(summary, language, cover), installed() if streets is None else streets).html
