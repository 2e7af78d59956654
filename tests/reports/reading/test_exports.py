import csv
import io
import zipfile

import pandas as pd
import pytest

from safecity import read_reports
from safecity.corpus.join import read_split
from safecity.exports.spreadsheet import csv_text, standard_columns
from safecity.paths import asset
from safecity.reports.categories import PAPER_FORMS
from uploads import EXPORTS, csv_bytes, outcomes, read, workbook_bytes

PLATFORMS = ["google-form", "kobotoolbox", "safecity-admin", "ushahidi-v2", "ushahidi-v3"]


def rows_of(name):
    with (EXPORTS / f"{name}.csv").open(encoding="utf-8-sig") as file:
        return list(csv.reader(file, delimiter=";" if name == "kobotoolbox" else ","))


def assert_expected(reading):
    header, *expected = rows_of("expected")
    written = csv.DictReader(io.StringIO(csv_text(standard_columns(reading.reports))))
    assert [[row[name] for name in header] for row in written] == expected


def decimal_commas(rows):
    return [[cell.replace(".", ",") if cell.replace(".", "", 1).isdigit() else cell for cell in row] for row in rows]


SAVINGS = {
    "tabs in UTF-16": lambda rows: csv_bytes(rows, "\t", "utf-16"),
    "decimal commas": lambda rows: csv_bytes(decimal_commas(rows), ";", "utf-8-sig"),
    "old Mac line ends": lambda rows: csv_bytes(rows).replace(b"\r\n", b"\r"),
    "title rows": lambda rows: csv_bytes([["Reports of 2024"], ["Exported", "2024-08-01"], [], *rows]),
    "separator hint": lambda rows: b"sep=;\r\n" + csv_bytes(rows, ";"),
    "empty rows": lambda rows: csv_bytes([*rows[:3], [], [" "], *rows[3:], [""] * len(rows[0])]),
    "capitals": lambda rows: csv_bytes([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "reversed": lambda rows: csv_bytes([row[::-1] for row in rows]),
    "remarks": lambda rows: csv_bytes([[*rows[0], "comment"], *([*row, "checked"] for row in rows[1:])]),
    "two files joined": lambda rows: csv_bytes([*rows[:4], rows[0], *rows[4:]]),
    "totals": lambda rows: csv_bytes([*rows, ["Total", *[""] * (len(rows[0]) - 2), "6"]]),
    "workbook": lambda rows: workbook_bytes(Notes=[["Exported for the meeting"]], Data=rows, Empty=[]),
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_export_reads_as_expected(platform):
    assert_expected(read((EXPORTS / f"{platform}.csv").read_bytes()))


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_export_saved_another_way_reads_the_same(platform, saving):
    assert_expected(read(SAVINGS[saving](rows_of(platform))))


@pytest.mark.parametrize(
    "headers",
    [
        "Submitted at,,Day it took place,Approximate hour,Where were you?,Describe your experience,Select all,Mobile",
        "Marca temporal,,Fecha,Hora,Lugar,¿Qué pasó?,Tipo de acoso,Teléfono",
        "Timestamp,,Q1,Q2,Q3,Q4,Q5,Q6",
    ],
)
def test_other_wordings_of_the_questions(headers):
    reading = read([headers.split(","), *rows_of("google-form")[1:]])
    assert_expected(reading)
    assert reading.layout.personal == (headers.split(",")[-1],)


def test_hxl_row_is_no_report():
    header, _, *rows = rows_of("ushahidi-v3")
    reading = read([header, ["#meta+id", *[""] * 6, "#description", "#geo +lat", "#geo+lon", "#date", ""], *rows])
    assert_expected(reading)
    assert outcomes(reading) == {2: "left out"}


def test_lines_count_the_breaks_inside_a_story():
    reports = read_reports(EXPORTS / "safecity-admin.csv")
    assert reports["line"].tolist() == [2, 3, 4, 6, 7, 8]
    assert reports.loc[0, ["id", "place", "city", "country"]].tolist() == ["1", "Kurla station", "Mumbai", "India"]


def test_invented_sample_reads_as_written():
    written = pd.read_csv(asset("sample.csv"), keep_default_na=False)
    columns = ["id", "text", "place", "city", "tags"]
    pd.testing.assert_frame_equal(read_reports(asset("sample.csv"))[columns], written[columns])


def test_located_reports(corpus_folder):
    source = pd.read_csv(corpus_folder / "located.csv", keep_default_na=False)
    moments = pd.to_datetime(source["incident_date"], format="%d-%m-%Y %H:%M")
    reports = read_reports(corpus_folder / "located.csv")
    assert reports["id"].tolist() == source["id"].astype(str).tolist()
    assert (reports["date"] + pd.to_timedelta(reports["time"].astype(int), "min")).eq(moments).all()
    stalking = source["category_title"].str.contains("Stalking").astype("boolean")
    assert reports["tag_stalking"].equals(stalking)
    assert (reports["latitude"].fillna(0) - source["latitude"]).abs().max() < 1e-9


def test_the_papers_split_zipped_and_not(corpus_folder):
    path = corpus_folder / "stories" / "test.csv.zip"
    reports, columns = read_reports(path), [f"tag_{form}" for form in PAPER_FORMS]
    assert reports[columns].astype(int).equals(read_split(corpus_folder, "test")[columns])
    assert reports["tag_stalking"].isna().all()
    with zipfile.ZipFile(path) as archive:
        pd.testing.assert_frame_equal(read(archive.read("test.csv")).reports, reports)
