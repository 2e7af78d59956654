"""All plates and sentences here are invented."""

import pytest

from brief_reports import at, read
from safecity.analysis.patterns import wording
from safecity.analysis.patterns.plates import find_plates, plate_leads
from safecity.reports.plates import plates_in
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.disclosure import disclose
from safecity.sharing.public.aggregates import brief_csv, brief_geojson

PLAIN_TO_SEE = """
MH 12 AB 1234|mh12ab1234|Mh-12-Ab-1234|DL 1R TA 4821|dl 3c am 4821|KA.05.MN.4821|UP 32 AT 4821|22 BH 4821 AA
Ba 2 Kha 4821|ba 12 pa 482|बा २ प ४८२१|Dhaka Metro Ga 12-4821|KBZ 482X|kbz482x|UAX 482B|T 482 DKP|LND-482-KJ
CE 482 AB|AB-482-CD|BD51 SMR|bd51smr|7ABC482|BRA2E19|34 KLM 482|B 4821 KLM|BC 48 DF GP|А482ВС 77
"""
ONCE_CALLED_SO = {
    "The car number was {} and he drove off.": (
        "LEB 4821",
        "leb-4821",
        "4821 BCD",
        "CA 482-193",
        "HB-XY 482",
        "kca 482x",
    ),
    "El taxi tenía placa {} y se fue.": ("ABC-482", "A1B-482", "ABC-48-21"),
    "رقم العربية {} وهرب": ("س ص ع ٤٨٢", "٤٨٢١ س ص"),
}
NO_PLATES = """
It was on 12 Jan 2015 at 1030 pm|12JAN2015|on 12th 2015|from 10 am to 1130 am|AT 1030 PM HE CAME
on 03/12/2015 at 9|at 10.30 pm|around 930pm|I took bus 534A|bus number DTC 534|route no. KBS 482A
the 764 bus to NH 48|call me on +91 98765 43210|his number is 9876543210|tel 022-2345 6789
he asked Rs 1500 for it|paid Rs.500 to him|Ksh 200 na|for $ 1500 USD|up 10 to 2000|a Honda CBR 250 bike
his car, an XUV 500|under IPC 354A|section 354 IPC|it is 200 mts far|in 2015 my uncle|flat no B 402 A
the car number I saw in 2015 was gone|train no 12951 at 1630 hrs|a las 1030 de la noche|wo 2015 me aaya
em 2015 eu|a 150 cc bike|I was 12 in 2009|a man of 40 to 45|class 10 B 2014|it was 2013 or so
the auto number was 4821|car no 4821 hit me
the shop at ZZ17 1NJ
"""


def cases(lines):
    return lines.strip().replace("\n", "|").split("|")


def test_plates_of_many_countries_are_read():
    stories = {plate: f"Then a man in {plate} hit me." for plate in cases(PLAIN_TO_SEE)}
    stories |= {plate: story.format(plate) for story, plates in ONCE_CALLED_SO.items() for plate in plates}
    assert {plate: plates_in(story) for plate, story in stories.items()} == {plate: [plate] for plate in stories}


def test_dates_times_routes_phones_and_money_are_no_plates():
    assert [plate for words in cases(NO_PLATES) for plate in plates_in(words) + plates_in(f"So, {words}.")] == []


def leads_among(*stories, days=None):
    reports = [at(0, len(stories), days=days)[number] | {"text": story} for number, story in enumerate(stories)]
    rows = read(reports).counted
    return plate_leads(rows, find_plates(rows["text"])), rows


def test_a_plate_is_one_lead_however_it_is_written_and_a_retelling_adds_nothing():
    (first, second), rows = leads_among(
        "An auto driver, MH 02 AB 1234, touched my knee and laughed about it all the way home.",
        "He followed us in mh2ab1234.",
        "We noted M H 0 2 - A B - १२३४ before he sped away.",
        "An auto driver, MH 02 AB 1234, touched my knee and laughed about it all the way back home.",
        "Another one, MH 02 AB 1235, blocked the lane.",
        "The taxi's plate was LEB 4821.",
        "Again leb 4821 waited by the school.",
        "I took the DTC 534 home.",
        "A man on DTC 534 stared.",
    )
    assert (first.rows.tolist(), second.rows.tolist()) == ([0, 1, 2], [5, 6])
    assert second.spellings == ["LEB 4821", "leb 4821"]
    assert wording.plate_weight(rows.loc[first.rows]).startswith("3 reports on 3 different days. From 3 January")


def test_reports_of_one_day_may_be_one_incident():
    (lead,), rows = leads_among("He sat in KBZ 482X.", "My friend was followed by kbz482x, twice.", days=1)
    assert wording.plate_weight(rows.loc[lead.rows]).endswith(
        "all dated 3 January 2022. They may tell of one incident."
    )


@pytest.mark.parametrize(("plate", "column"), [("MH 12 AB 4821", "place"), ("kbz482x", "city")])
def test_no_plate_is_in_anything_made_for_sharing(plate, column):
    story = f"A man in {plate} shouted at me in the street"
    view = read(
        at(0, 30, story, **{column: f"Auto {plate}", "tags": f"Auto {plate}"}),
        at(1, 20, latitude=None, place=plate),
        at(2, 20),
    )
    assert len(find_plates(view.counted["text"])) == 30
    summary = disclose(view).summary
    for shared in (brief_html(summary, Cover()), brief_csv(summary), brief_geojson(summary)):
        assert plate.lower() not in str(shared).lower()


def test_few_of_the_corpus_stories_with_numbers_are_read_as_naming_a_plate(corpus):
    stories = corpus.reports["text"]
    assert (len(find_plates(stories)), stories.str.contains(r"\d").sum()) == (8, 1331)
