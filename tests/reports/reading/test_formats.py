import io
import json
import os
import sys
import zipfile
from datetime import date, datetime, time

import pytest
import xlsxwriter

from safecity.errors import SafeCityError
from safecity.reports.reading import Question, limits, read_reports
from uploads import OTHER_STORY, STORY, csv_bytes, outcomes, read, shown, workbook_bytes


def zipped(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(f"{name}.csv", member)
    return content.getvalue()


@pytest.mark.parametrize(
    ("encoding", "story"),
    [
        ("cp1252", "He waited for me near the café."),
        ("cp1252", "He said “smile” and I didn’t – so he followed."),
        ("cp1252", "I didn’t answer."),
        ("cp1252", "Un señor me siguió hasta la estación."),
        ("cp1251", "Мужчина шёл за мной от остановки до самого дома."),
        ("cp932", "電車の中で知らない男の人にずっと見られていました。"),
        ("gb18030", "一个男人从车站一直跟着我走到家门口，我很害怕。"),
        ("utf-16", "बस में एक आदमी घूर रहा था"),
        ("utf-8", "He sent 🍆 and \x1b nothing else é"),
    ],
)
def test_encodings(encoding, story):
    reading = read(csv_bytes([["id", "story"], [1, story], [2, STORY]], encoding=encoding))
    assert shown(reading, "text") == [story.replace("\x1b", ""), STORY]
    assert bool(reading.account.notes) != encoding.startswith("utf")


@pytest.mark.parametrize("story", ["He stared.", "2024-03-04T13:10:00Z", "Un homme"])
def test_a_plain_start_is_not_taken_for_a_windows_code_page(story):
    assert read(csv_bytes([["story", "n"], [STORY, story]])).account.notes == ()


def test_named_encoding():
    content = csv_bytes([["story"], ["Szedł za mną aż do domu."]], encoding="cp1250")
    assert shown(read(content, encoding="cp1250"), "text") == ["Szedł za mną aż do domu."]
    with pytest.raises(SafeCityError, match="--encoding"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.txt", "Story\n"), ("a.csv", "text\n"), ("a.csv", "")])
def test_a_story_a_line_keeps_its_commas_and_quotes(name, header):
    stories = ["He stared, and then he left.", '"Hey baby," he shouted.', "I was at the stop; he was too, again."]
    assert shown(read(header + "\n".join(stories), name), "text") == stories


def test_text_file_that_is_a_table():
    assert shown(read(csv_bytes([["Story", "Place"], [STORY, "Depot"]], "\t", "utf-16"), "a.txt"), "place") == ["Depot"]


def test_table_without_a_header_keeps_its_first_row():
    reading = read([["2024-03-04", STORY], ["2024-03-05", OTHER_STORY]])
    assert shown(reading, "text") == [STORY, OTHER_STORY]
    assert shown(reading, "date") == ["2024-03-04", "2024-03-05"]


def test_header_line_can_be_named():
    rows = [["Kaavio", "Vuosi"], ["Kertomus", "Alue"], [STORY, "Kallio"]]
    assert shown(read(rows, header_line=2), "text") == [STORY]


def test_broken_rows_cost_only_themselves():
    reading = read(
        "id,text,date\n"
        '1,"never closed,2024-03-04\n'
        f"2,{STORY},2024-03-05\n"
        "3,He stared, then left,2024-03-06\n"
        '4,"Hey" he said,"2024-03-07"\n'
        f"5,{OTHER_STORY}\n"
    )
    assert shown(reading, "text") == [STORY, '"Hey" he said', OTHER_STORY]
    assert shown(reading, "date") == ["2024-03-05", "2024-03-07", ""]
    assert outcomes(reading) == {2: "unreadable", 4: "unreadable", 6: "read in part"}
    assert reading.account.total == 5


def test_an_unquoted_comma_never_shortens_a_story():
    reading = read("id,text\n1,He stared, then left\n2,He came close, then ran\n3,He followed me home\n4,Yes, he did\n")
    assert outcomes(reading) == {2: "unreadable", 3: "unreadable", 5: "unreadable"}


def test_separator_after_every_row_but_the_header():
    assert shown(read(f"text,place\n{STORY},Depot,\n{OTHER_STORY},Market,\n"), "place") == ["Depot", "Market"]


def test_workbook_with_typed_cells_away_from_the_corner():
    rows = [[], [], [None, "Id", "Story", "Date", "Time", "Lat", "Lon"]]
    rows += [[None, 7, STORY, date(2024, 3, 4), time(18, 40), -1.25, 36], [None, 8, STORY, datetime(2024, 3, 5, 8, 5)]]
    reading = read(workbook_bytes(Data=rows), "a.xlsx")
    assert [shown(reading, name) for name in ("id", "date", "time", "latitude")] == [
        ["7", "8"],
        ["2024-03-04", "2024-03-05"],
        ["18:40", "08:05"],
        [-1.25, ""],
    ]
    assert reading.reports["line"].tolist() == [4, 5]


def test_two_sheets_of_reports_are_asked_about():
    book = workbook_bytes(
        March=[["Story"], [STORY]], Counts=[["Month", "N"], ["x", 1]], April=[["Story"], [OTHER_STORY]]
    )
    with pytest.raises(Question) as asked:
        read(book)
    assert [choice.label for choice in asked.value.choices] == ["March", "April"]
    assert shown(read(book, sheet="april"), "text") == [OTHER_STORY]


def test_json_lines_with_nesting_late_keys_and_a_broken_line():
    first = {"story": STORY, "where": {"lat": 19.5, "lng": 72.5}, "tags": ["Staring", "Other"]}
    reading = read(f'{json.dumps(first)}\n{{"story": "cut\n\n{json.dumps({"story": "x", "city": "Pune"})}', "a.jsonl")
    assert reading.reports[["line", "city", "tags"]].values.tolist() == [[1, "", "Other|ogling"], [4, "Pune", ""]]
    assert shown(reading, "longitude") == [72.5, ""]
    assert outcomes(reading) == {2: "unreadable"}


@pytest.mark.parametrize("indent", [None, 2])
def test_geojson_gives_longitude_first(indent):
    geometries = [{"type": "Point", "coordinates": [36, -1.25]}, None, {"type": "LineString", "coordinates": [[1, 2]]}]
    features = [{"type": "Feature", "geometry": shape, "properties": {"story": STORY}} for shape in geometries]
    reading = read(json.dumps({"type": "FeatureCollection", "features": features}, indent=indent), "a.geojson")
    assert (shown(reading, "latitude"), shown(reading, "longitude")) == ([-1.25, "", ""], [36, "", ""])
    assert outcomes(reading) == {3: "read in part"}


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"", "a.csv", "is empty"),
        (b"id,text\n", "a.csv", "no rows"),
        (b"%PDF-1.7\nA man stared.", "a.pdf", "is not CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a.png", "is not CSV"),
        (b"PK\x03\x04 cut short", "a.xlsx", "damaged"),
        (b"\xd0\xcf\x11\xe0 locked", "a.xlsx", "password"),
        (b'[\n{"text": "A man stared"},\n{"text"', "a.json", "not valid JSON at line 3"),
        (zipped(one="text\na", two="text\nb"), "a.zip", "Which sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause_and_quote_no_story(content, name, message):
    with pytest.raises(SafeCityError, match=message) as refusal:
        read(content, name)
    assert "stared" not in str(refusal.value)


def test_size_is_refused_before_reading(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(SafeCityError, match="limit of 200 MB"):
        read_reports(tmp_path / "huge.csv")


def test_size_counts_what_a_zip_holds(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    with pytest.raises(SafeCityError, match="limit of 1 MB"):
        read(zipped(one="text\n" + "a story\n" * 200_000), "a.zip")


def test_row_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert read([["text"], *[[STORY]] * 3]).account.read == 3
    with pytest.raises(SafeCityError, match="limit of 3 rows"):
        read([["text"], *[[STORY]] * 4])


def test_story_limit_costs_one_row():
    reading = read([["id", "text"], [1, "followed " * 20_000], [2, "followed " * 20_001], [3, STORY]])
    assert shown(reading, "id") == ["1", "3"]
    assert "20,000 words" in reading.account.rows()["reason"].item()


def test_an_upload_is_never_written():
    uploads = {"a.csv": csv_bytes([["text"], [STORY]]), "a.xlsx": workbook_bytes(A=[["text"], [STORY]])}
    uploads["a.zip"] = zipped(one=uploads["a.csv"])
    opened, watching = [], True

    def watch(event, details):
        if (
            watching
            and event == "open"
            and not isinstance(details[0], int)
            and details[0] != os.devnull
            and details[2] & (os.O_WRONLY | os.O_RDWR)
            and "__pycache__" not in str(details[0])
        ):
            opened.append(details[0])

    sys.addaudithook(watch)
    try:
        assert [shown(read(content, name), "text") for name, content in uploads.items()] == [[STORY]] * 3
    finally:
        watching = False
    assert opened == []


def with_a_stray_cell(row, column):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["story", STORY])
        sheet.write(row, column, "x")
    return content.getvalue()


@pytest.mark.parametrize("cell", [(900_000, 99), (1_048_575, 16_383), (1_048_575, 1)])
def test_a_stray_cell_that_would_take_gigabytes_is_named(cell, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_MEGABYTES", 200)
    with pytest.raises(SafeCityError, match="stray cell"):
        read(with_a_stray_cell(*cell), "a.xlsx")


def test_a_small_workbook_that_repeats_one_text_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    with pytest.raises(SafeCityError, match="limit of 1 MB"):
        read(workbook_bytes(Reports=[["story"], *[[STORY * 500]] * 100]), "a.xlsx")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_a_carriage_return_inside_a_cell_ends_no_row(end):
    reading = read(f'story,place{end}He stared.\rThen he left.,Depot{end}{STORY},"Market"{end}')
    assert shown(reading, "text") == ["He stared.\nThen he left.", STORY]
    assert shown(reading, "place") == ["Depot", "Market"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_in_a_letter_says_so(encoding):
    with pytest.raises(SafeCityError, match="cut off"):
        read("story\nबस में एक आदमी घूर रहा था".encode(encoding)[:-1])
