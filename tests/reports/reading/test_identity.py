from datetime import datetime

import pytest

from kept_work import kept, updated
from uploads import OTHER_STORY, STORY, csv_bytes, read, read_column, shown, workbook_bytes

HEADER = ["story", "date", "lat", "lon", "status", "updated", "tags"]


def ids_by_story(reading):
    return dict(zip(shown(reading, "text"), shown(reading, "id"), strict=True))


def test_next_months_export_saved_by_excel_gives_the_same_ids():
    march = [
        [STORY, "15/03/2024 18:40:31", "19.0655000", "72.87912345678", "published", "2024-03-16", "Staring"],
        [OTHER_STORY, "04/03/2024", "", "", "approved", "", ""],
    ]
    april = [
        ["A new report about the late bus.", datetime(2024, 4, 2, 9, 0), None, None, "published", "", ""],
        [OTHER_STORY, datetime(2024, 3, 4), None, None, "published", "2024-04-09", "Stalking"],
        [STORY, datetime(2024, 3, 15, 18, 40), 19.0655, 72.87912346, "published", "2024-04-09", "Staring"],
    ]
    before, after = ids_by_story(read([HEADER, *march])), ids_by_story(read(workbook_bytes(A=[HEADER, *april])))
    assert len(set(after.values())) == 3
    assert before.items() < after.items()


def test_twins_differ_and_keep_their_ids_when_one_is_approved():
    both = shown(read_column("status", ["published", "published"]), "id")
    assert len(set(both)) == 2
    assert shown(read_column("status", ["rejected", "published"]), "id") == both[1:]


def test_twins_are_numbered_across_chunks():
    assert read([["text"], *[["staring"]] * 10_002]).reports["id"].nunique() == 10_002


def test_repeated_and_blank_ids_lose_no_row_in_any_order():
    rows = [["7", STORY], ["7", OTHER_STORY], ["", "He whistled."], ["8.0", "He shouted."], ["1.2E+15", "He ran."]]
    ids = ids_by_story(read([["id", "text"], *rows]))
    assert len(set(ids.values())) == 5
    assert ids["He shouted."] == "8"
    assert ids == ids_by_story(read([["id", "text"], *rows[::-1]]))


@pytest.mark.parametrize(
    "header",
    [
        *("رقم البلاغ", "معرّف التقرير", "الرقم المرجعي", "Número de caso", "N.º de reporte", "ID del reporte", "Folio"),
        *("Nº da ocorrência", "N° de signalement", "Numéro d'incident", "Fallnummer", "Fall-Nr.", "शिकायत संख्या"),
    ],
)
def test_a_reports_number_is_its_id_in_each_language(header):
    reading = read([[header, "story"], [2403140017, STORY], [2403150027, OTHER_STORY]])
    assert (shown(reading, "id"), reading.questions) == (["2403140017", "2403150027"], [])


def test_reports_kept_before_their_number_was_read_are_known_again():
    session = kept(csv_bytes([["story"], [STORY], [OTHER_STORY]]))
    ids = session.dataset.reports["id"].tolist()
    updated(session, csv_bytes([["رقم البلاغ", "story"], [7, STORY], [8, OTHER_STORY]]))
    assert session.dataset.reports["id"].tolist() == ids


@pytest.mark.parametrize("header", ["S. No", "الرقم", "رقم الحافلة", "N°", "Número de incidentes", "क्रम संख्या", "Nr."])
def test_row_numbers_and_other_numbers_are_no_ids(header):
    first = read([[header, "story"], [1, STORY], [2, OTHER_STORY]])
    assert ids_by_story(first) == ids_by_story(read([[header, "story"], [1, OTHER_STORY], [2, STORY]]))


@pytest.mark.parametrize(
    ("content", "released"),
    [
        ("story,date,place\nHe said “go” – ﬁne,2024-03-15 18:40,Depot", ["reef5656e1d49c694"]),
        ('story,created,gps\nHe stared.,2024-03-15T20:00:00Z,"19.02,72.85"', ["r748564cf856087a6"]),
        (
            "story,place\nNone,Depot\nHe stared.,I was on my way home\nHe left.,Market\nHe ran.,Park",
            ["r29d247848e2b0f23", "rc7d516c236079b01", "r55a2ddf094e9e27c", "r42517f803c24e24c"],
        ),
    ],
)
def test_ids_are_those_that_the_first_release_gave(content, released):
    assert shown(read(content), "id") == released
