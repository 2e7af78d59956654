"""Invented reports for the brief's tests, and a model that reads one word for each thing it says."""

import io
import re
import zipfile
from datetime import date
from functools import partial
from html import unescape
from pathlib import Path
from unittest.mock import patch

import h3
import numpy as np
import pandas as pd

from invented_reports import NAMES, table_of
from safecity.geography.streets.packs import Streets
from safecity.models.base import Model, Prediction, Settings
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.reading import read_reports
from safecity.research.brief_attack import SaysNothing
from safecity.sharing.brief import Brief, Cover
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import disclose
from safecity.sharing.private.held_back import Clearance
from safecity.sharing.public import raster
from safecity.sharing.public.wording import Words
from safecity.translations import offered
from toys import view_of

SETTINGS = ("street", "transport", "private place")
# The middles of cells that do not touch.
CELLS = [h3.latlng_to_cell(16.5 + 0.03 * (number % 3), 53.4 + 0.03 * (number // 3), 8) for number in range(9)]


class Literal(Model):
    """Says a class where the story holds its name, and groping where it says "grabbed". "Perhaps" hints at a home."""

    def __init__(self):
        super().__init__(Settings("toy", "Toy", ["groping"], {"groping": 0.5}, details={"private_threshold": 0.1}), "")

    def predict(self, texts, progress=None):
        heads = {}
        for name in ("place_type", "harasser_role"):
            classes = CIRCUMSTANCES[name].classes
            heads[name] = np.array([[0.5, *(each in text for each in classes[1:])] for text in texts], float)
        heads["place_type"][["Perhaps" in text for text in texts], 4] = 0.2
        return Prediction(np.array([[float("grabbed" in text)] for text in texts]), heads)


def at(number, count, story="A man shouted at me in the street", days=None, **columns):
    """Reports at one place, each on a day of its own unless `days` says fewer."""
    latitude, longitude = h3.cell_to_latlng(CELLS[number])
    return [
        {
            "text": f"{story}, and it was not the first time ({number}/{each}/{count}).",
            "latitude": latitude + 0.00113 + each % 50 * 1e-5,
            "longitude": longitude - 0.00127,
            "place": NAMES[number],
            "city": "Harbourton",
            "date": pd.Timestamp("2022-01-03") + pd.Timedelta(days=number + 11 * (each % (days or count))),
        }
        | columns
        for each in range(count)
    ]


def random_reports(seed, count):
    """Lopsided shares, so that small counts and small remainders are everywhere."""
    random = np.random.default_rng(seed)

    def draw(options):
        return random.choice(len(options), count, p=random.dirichlet(np.full(len(options), 1.2)))

    hours = [None, 8, 14, 18, 22]
    places = [None, *range(random.integers(1, 6))]
    traits = zip(draw(places), draw(hours), draw(SETTINGS[:2]), draw(range(4)), draw(range(7)), strict=True)
    private = random.random(count) < random.choice([0, 0.03, 0.15])
    rows = []
    for number, (place, hour, setting, categories, weekday) in enumerate(traits):
        story = f"Story {number}: a man came up to me in the {SETTINGS[2 if private[number] else setting]}"
        (row,) = at(
            places[place] or 0, 1, story, tag_groping=bool(categories % 2), tag_commenting=bool(categories // 2)
        )
        row["date"] = pd.Timestamp("2022-01-03") + pd.Timedelta(days=7 * random.integers(90) + weekday)
        row["time"] = hours[hour] and 60 * hours[hour] + random.integers(1, 60)
        rows.append(row | ({"latitude": None, "longitude": None, "place": ""} if places[place] is None else {}))
    return rows


def read(*groups, edits=None):
    return view_of(table_of(*groups), Literal(), edits)


APPROVED = Contents(approved=frozenset([*NAMES, "Harbourton", "Hillby"]))
approved = partial(disclose, contents=APPROVED)
"""`disclose`, for a user who has approved the invented places' and cities' names."""


_WORDED = ("document.xml", "sharedStrings.xml", "core.xml")


def brief_of(summary, language="en", **cover):
    """The brief on a summary, over no streets."""
    return Brief(Words(summary, offered.language(language), Cover(**{"written": date(2023, 6, 1)} | cover)), Streets())


def said(html):
    """A page's words, without its map."""
    body = re.sub(r"(?s)<style.*?</style>|<svg.*?</svg>|</?(?:bdi|b)>", "", html)
    return unescape(" ".join(re.sub("<[^>]*>", " ", body).split()))


def _small_png(to_png, svg, zoom):
    return to_png(svg, zoom / 10)


def everything(summary, **cover):
    """All the text that can be taken away."""
    brief = brief_of(summary, **cover)
    # The Word file's map holds no text that can be read here, and takes most of the time at its full size.
    with patch.object(raster, "to_png", partial(_small_png, raster.to_png)):
        books = [zipfile.ZipFile(io.BytesIO(content)) for content in (brief.word_file(), brief.workbook())]
    inside = [book.read(name).decode() for book in books for name in book.namelist() if name.endswith(_WORDED)]
    return unescape("\n".join([brief.html, brief.csv().decode(), brief.geojson(), *inside]))


def case(path, model=None, **options):
    """The view of one of the tests' files."""
    return view_of(read_reports(Path(__file__).parent / path, **options), model or SaysNothing())


ALL_PUBLIC = frozenset([Clearance().key])


def cleared(view, *arguments):
    """`disclose`, for a user who has approved every typed word, and says that all reports are from public places."""
    first = disclose(view, *arguments, contents=Contents(public_sources=ALL_PUBLIC))
    names = frozenset(each.name for each in first.unapproved)
    return disclose(view, *arguments, contents=Contents(approved=names, public_sources=ALL_PUBLIC))
