import io
import json
import re
from base64 import b64decode
from dataclasses import replace
from xml.etree import ElementTree

import docx
import h3
import numpy as np
import pandas as pd
import pytest
import shapely
from docx.enum.text import WD_LINE_SPACING
from PIL import Image

from brief_reports import CELLS, NAMES, approved, at, brief_of, read, said
from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.errors import SafeCityError
from safecity.geography.areas import Area
from safecity.geography.streets.packs import Streets
from safecity.reports.dataset import Edits
from safecity.sharing.cover import read_logo
from safecity.sharing.public import raster
from safecity.sharing.summary import Place
from safecity.workspace.briefs import finish, finished_briefs
from safecity.workspace.session import Session
from safecity.workspace.shelf import SHELF

HOSTILE = "=<script>x</script>{{ 7*7 }}"


@pytest.fixture(scope="module")
def summary():
    next_year = [row | {"date": row["date"].replace(year=2023)} for row in at(1, 20)]
    view = read(at(0, 30, "He grabbed me on the transport"), at(0, 10), next_year, at(3, 20, latitude=None, place=""))
    return approved(view, atlas=Atlas(view.counted, Edits(brief_names={CELLS[1]: HOSTILE}), Streets())).summary


@pytest.fixture(scope="module")
def logo():
    photo, notes = io.BytesIO(), Image.Exif()
    notes[0x013B] = "Asha Photographer"
    Image.new("RGB", (2000, 500), "red").save(photo, "JPEG", exif=notes)
    return read_logo(photo.getvalue())


def test_a_logo_is_made_small_and_loses_its_metadata(logo):
    assert Image.open(io.BytesIO(b64decode(logo))).size == (600, 150)
    assert b"Asha" not in b64decode(logo)
    with pytest.raises(SafeCityError, match="must be a PNG"):
        read_logo(b'<svg xmlns="http://www.w3.org/2000/svg"/>')


def test_text_stays_text_and_nothing_is_fetched(summary, logo):
    brief = brief_of(summary, title=HOSTILE, organisation=HOSTILE, note=HOSTILE, contact=HOSTILE)
    assert "{{ 7*7 }}" in brief.html
    assert not re.search(r"<script|https?:|url\(|src=|href=", brief.html)
    assert "'" + HOSTILE in pd.read_csv(io.BytesIO(brief.csv()))["place"].tolist()
    assert re.findall(r'src="(.{22})', brief_of(summary, logo=logo).html) == ["data:image/png;base64,"]


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_word_file_says_what_the_pages_say(summary, logo, language):
    brief = brief_of(summary, language, title="Our streets", contact="555 0100", logo=logo, audience="police")
    document = docx.Document(io.BytesIO(brief.word_file()))
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    written, words = " ".join([*(each.text for each in document.paragraphs), *cells]), brief.words
    written = written.replace("\N{LEFT-TO-RIGHT MARK}", "")
    for sentence in (
        "Our streets",
        HOSTILE,
        words.contact(),
        words.why_about(),
        *words.findings[0],
        *words.requests[0],
    ):
        assert re.sub("[\u2068\u2069]", "", words.language(sentence)) in written
    assert set(re.findall(r"\d+", written)) <= set(re.findall(r"\d+", said(brief.html)))
    assert (len(document.inline_shapes), "<w:bidi/>" in document.element.xml) == (2, language == "ar")


def word_file_of(summary, language, **cover):
    return docx.Document(io.BytesIO(brief_of(summary, language, **cover).word_file()))


@pytest.mark.parametrize("language", ["hi", "ar"])
def test_the_word_files_properties_are_in_the_order_of_the_schema(summary, logo, language):
    # The sequences of ECMA-376, less what no brief uses. Word refuses a file that departs from them.
    orders = {
        "pPr": "pStyle keepNext keepLines numPr pBdr bidi spacing ind contextualSpacing jc outlineLvl rPr sectPr",
        "rPr": "rFonts b bCs color spacing w kern sz szCs rtl lang",
        "sectPr": "footerReference type pgSz pgMar cols bidi docGrid",
        "tblPr": "tblStyle bidiVisual tblW tblLayout tblLook",
    }
    document = word_file_of(summary, language, logo=logo)
    styles = [each.style.element for each in (*document.paragraphs, *document.tables[0].cell(0, 0).paragraphs)]
    for root in (document.element, *styles):
        for name, order in orders.items():
            for properties in root.xpath(f".//w:{name}"):
                found = [each.tag.partition("}")[2] for each in properties]
                assert found == [each for each in order.split() if each in found]


def test_the_word_file_keeps_to_two_pages_by_exact_lines_that_cut_no_picture(summary, logo):
    short, long = (word_file_of(summary, "hi", logo=logo, note=note) for note in ("", "We ask for action. " * 36))
    assert short.styles["Normal"].paragraph_format.line_spacing_rule == WD_LINE_SPACING.EXACTLY
    pictures = [each for each in short.paragraphs if each._p.xpath(".//w:drawing")]
    assert [each.paragraph_format.line_spacing_rule for each in pictures] == [WD_LINE_SPACING.SINGLE] * 2
    assert short.element.xpath("//w:cols/@w:num") == ["1", "2"]
    assert long.inline_shapes[1].height < short.inline_shapes[1].height
    assert long.styles["Normal"].font.size < short.styles["Normal"].font.size


def test_a_phone_number_runs_forwards_in_an_arabic_word_file(summary):
    paragraphs = word_file_of(summary, "ar", contact="+20 555-0100").paragraphs
    (run,) = (run for each in paragraphs for run in each.runs if "555" in run.text)
    assert (run.text, run.font.rtl) == ("\N{LEFT-TO-RIGHT MARK}+20 555-0100", None)


def test_the_workbook_has_the_briefs_figures_by_year_area_and_category(summary):
    sheets = pd.read_excel(io.BytesIO(brief_of(summary).workbook()), None, index_col=0, engine="calamine")
    assert sheets["By year"]["Reports"].to_dict() == {2022: 60, 2023: 20}
    areas = sheets["By area"].fillna(0).T.to_dict("list")
    assert areas == {NAMES[0]: [40, 40, 0], HOSTILE: [20, 0, 20]}
    assert sheets["By category"].loc["Groping*", "All years"] == 30
    assert any("blurred on purpose" in note for note in sheets["Notes"].index)
    assert {each.about.reports for each in summary.by_year if isinstance(each.about, Place)} == {40, 20}


def area_up_to(name, report, width=0.01):
    """An area whose northern edge runs just past one report."""
    north, east = report["latitude"] + 5e-6, report["longitude"] + width / 2
    return Area.of(name, shapely.box(east - width, north - width, east, north))


def all_years(view, *areas, about=None):
    summary = approved(view, Filters(area=about), areas=areas).summary
    sheet = pd.read_excel(io.BytesIO(brief_of(summary).workbook()), "By area", index_col=0, engine="calamine")
    return list(sheet["All years"].items())


@pytest.mark.parametrize(
    ("inside", "rows"),
    [
        (30, [("Market", 30), (NAMES[0], 40), (NAMES[3], 20)]),
        (20, [("Market", 20), (NAMES[0], 40), (f"{NAMES[1]}, outside the areas above", 10), (NAMES[3], 20)]),
        (2, [(NAMES[0], 40), (NAMES[1], 30), (NAMES[3], 20)]),
    ],
)
def test_a_drawn_area_takes_only_its_own_reports_from_the_workbooks_places(inside, rows):
    market = at(1, 30)
    assert all_years(read(at(0, 40), market, at(3, 20)), area_up_to("Market", market[inside - 1])) == rows


def test_the_workbook_does_not_tell_of_a_few_reports_across_an_areas_edge():
    south, edge = at(0, 40), at(1, 30)
    view = read(south, edge)
    assert all_years(view, area_up_to("Ward", edge[0], 0.05)) == all_years(view, area_up_to("Ward", south[-1]))
    assert [name for name, _count in all_years(view, area_up_to("Ward", edge[-3]))] == ["Ward", NAMES[0]]


def test_an_area_round_the_briefs_own_does_not_stand_in_for_its_places():
    edge = at(1, 30)
    route, ward = area_up_to("Route", edge[-1], 0.05), area_up_to("Ward", edge[-1], 0.1)
    assert all_years(read(at(0, 40), edge), route, ward, about=route) == [(NAMES[0], 40), (NAMES[1], 30)]


def test_geojson_holds_whole_cells_in_longitude_and_latitude(summary):
    first = json.loads(brief_of(summary).geojson())["features"][0]
    (ring,) = first["geometry"]["coordinates"]
    assert ring[0] == ring[-1]
    assert h3.latlng_to_cell(*np.mean(ring, axis=0)[::-1], 8) == CELLS[0]
    assert [first["properties"][name] for name in ("reports", "form", "days_at_least")] == [40, "groping", 20]


def test_pictures_hold_the_briefs_figures_and_no_others(summary):
    files = brief_of(replace(summary, figures=summary.figures[:1])).pictures()
    assert {"map.png", "map.svg", "places.svg", "categories.png", "phone.png"} <= set(files)
    texts = " ".join(ElementTree.fromstring(files["places.svg"]).itertext())
    assert re.findall(r"about (\d+)", texts) == ["40", "20"]
    assert "blurred" in texts
    slide, phone = (Image.open(io.BytesIO(files[name])) for name in ("map.png", "phone.png"))
    assert (slide.width, phone.width, phone.height > 2 * phone.width) == (1920, 1080, True)
    # No line runs into the margin.
    assert np.asarray(phone.convert("L"))[20:, -16:].min() == 255


def test_hindi_is_shaped_the_same_after_latin_letters():
    def drawn(words):
        text = f'<text y="28" font-size="20">{words}</text>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="300" height="40">{text}</svg>'
        return np.asarray(Image.open(io.BytesIO(raster.to_png(svg, 1))).getchannel("A"), float).sum()

    assert drawn("Dadar की रिपोर्टें क्षेत्र") == pytest.approx(drawn("Dadar") + drawn("की रिपोर्टें क्षेत्र"), rel=0.01)


def test_a_finished_brief_comes_back_as_it_was_printed(summary):
    brief = brief_of(summary, title="Our streets")
    finish(session := Session(SHELF), brief)
    (finished,) = finished_briefs(session.edits.issued).values()
    assert (finished.title, finished.html) == ("Our streets", brief.html)
    assert (
        brief.key
        == brief_of(summary, title="Our streets", written=pd.Timestamp("2023-06-02").date()).key
        != brief_of(summary).key
    )
