"""Places' names in the reader's language. The expected names are model-written, from common usage."""

import re

import pandas as pd
import pytest

import monaco
from place_reports import at, rows_of
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.place import in_its_city
from safecity.geography import local_names
from safecity.geography.distances import as_points
from safecity.geography.local_names import town_name
from safecity.geography.naming import descriptions, landmarks_near
from safecity.geography.streets import mbtiles, packs
from safecity.messages import Language, msg, without_controls

KNOWN = {
    "ar": {
        "Cairo": "القاهرة",
        "Giza": "الجيزة",
        "Alexandria": "الإسكندرية",
        "Luxor": "الأقصر",
        "Mansoura": "المنصورة",
        "Rabat": "الرباط",
        "Casablanca": "الدار البيضاء",
        "Karbala": "كربلاء",
        "Delhi": "دلهي",
        "Mumbai": "مومباي",
        "Cairo, Egypt": "القاهرة، مصر",
    },
    "hi": {
        "Delhi": "दिल्ली",
        "New Delhi": "नई दिल्ली",
        "Mumbai": "मुंबई",
        "Thane": "ठाणे",
        "Jaipur": "जयपुर",
        "Patna": "पटना",
        "Hyderabad": "हैदराबाद",
    },
    "mr": {"Jaipur": "जयपूर", "Bhopal": "भोपाळ", "Mumbai": "मुंबई"},
    "kn": {"Bengaluru": "ಬೆಂಗಳೂರು"},
    "fr": {"Cairo": "Le Caire", "Kathmandu": "Katmandou", "Pune": "Pune"},
    "es": {"Cairo": "El Cairo", "Mexico City": "Ciudad de México"},
}


@pytest.mark.parametrize("code", KNOWN)
def test_cities_have_their_usual_names(code):
    assert {name: Language(code)(town_name(name)) for name in KNOWN[code]} == KNOWN[code]


@pytest.mark.parametrize(
    ("code", "name"),
    [("es", "Santiago"), ("fr", "Tripoli"), ("hi", "Kochi"), ("fr", "الجيزة")]
    + [("ar", name) for name in ("Harbourton", "", "name", "geonameid", "Asia/Kolkata")],
)
def test_a_name_that_is_shared_or_unknown_stays(code, name):
    assert Language(code)(town_name(name)) == name


def test_a_point_tells_a_town_from_its_namesake():
    (rough, _), (other, _) = descriptions(as_points((51.509, -0.126), (42.984, -81.233)), packs.Streets())
    assert [Language("fr")(each) for each in (rough, other)] == ["Central Londres", "Central London"]


def test_english_looks_nothing_up(monkeypatch):
    monkeypatch.delattr(local_names, "translated")
    assert msg("In {city}.", city=town_name("Cairo")) == "In Cairo."


def test_a_sentence_fences_in_a_name_that_runs_the_other_way():
    assert town_name("الجيزة") == "الجيزة"
    assert msg("{city} 5", city=town_name("الجيزة")) == "\N{FIRST STRONG ISOLATE}الجيزة\N{POP DIRECTIONAL ISOLATE} 5"


def test_a_latin_name_and_its_city_are_fenced_apart_in_arabic():
    said = Language("ar")(msg("5. {place}", place=in_its_city("City Stars", "Cairo")))
    assert said == "5. \u2068City Stars\u2069, \u2068القاهرة\u2069"


def test_a_way_is_translated_and_a_typed_name_is_not():
    in_giza = at("", 0, range(4), latitude=30.0094, longitude=31.2086)
    spots = Atlas(rows_of(in_giza, at("Cairo", 0, range(10, 13), latitude=30.06, longitude=31.25))).spots
    arabic = Language("ar", {("", "Central {place}"): ("وسط {place}",)})
    assert spots.table["place"].tolist() == ["Central Giza", "Cairo"]
    assert [without_controls(arabic(spots.name(label))) for label in spots.table.index] == ["وسط الجيزة", "Cairo"]


def test_a_way_starts_from_the_city_where_the_nearest_town_has_no_name_in_her_letters():
    # Cairo is at 30.063, 31.250. The first point is 1.1 km north and 9.2 km east of it, and the second 40 m from that.
    (rough, _), (beside, _) = descriptions(as_points((30.0729, 31.3456), (30.0731, 31.3459)), packs.Streets())
    assert rough == Language("fr")(rough) == "4 km east of central Madinat an Nasr"
    said = without_controls(Language("ar")(rough))
    assert said == without_controls(Language("ar")(beside))
    assert re.fullmatch(r"1(\.5)? km north and 9(\.5)? km east of central القاهرة", said)


def test_a_landmark_has_its_packs_names_and_an_earlier_pack_still_opens():
    pack = mbtiles.install_file(monaco.MBTILES)
    landmarks = pd.read_parquet(file := pack.folder / "landmarks.parquet")
    point = landmarks[landmarks["name"] == "Stade Louis-II"].head(1)

    def in_russian():
        packs._read_landmarks.cache_clear()
        return {each.name: Language("ru")(each.name) for each in landmarks_near(point, packs.installed())[0]}

    assert in_russian()["Stade Louis-II"] == "Стадион Луи II"
    landmarks.drop(columns="by_language").to_parquet(file)
    assert in_russian()["Stade Louis-II"] == "Stade Louis-II"
