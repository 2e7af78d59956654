import json

import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from driving import run_page, said, uploaded
from toys import table


def test_a_saved_chart_has_its_numbers_and_her_tag_stays_text():
    tag = "=SUM(A1) <a href=x>"
    app = run_page("home", reports=uploaded(table([f"{number} ..." for number in range(6)], tags=[tag] * 6)))
    offers = [json.loads(each.proto.json) for each in app.get("bidi_component") if '"csv"' in each.proto.json]
    assert len(offers) == len(app.get("plotly_chart"))
    header, row = offers[0]["csv"].splitlines()[:2]
    assert dict(zip(header.split(","), row.split(","), strict=True))["reports"] == "6"
    assert row.startswith(f"'{tag},")
    picture = json.dumps(json.loads(offers[0]["figure"]))
    assert ("&lt;a href=x&gt;" in picture, "<a " in picture) == (True, False)


def test_a_saved_chart_of_one_city_names_it():
    session = (app := run_page("home")).session_state["session"]
    for city, title in (("Exampur", "Reports by category · Exampur"), ("", "Reports by category")):
        session.select(session.selection.looking_at(city))
        offers = [each.proto.json for each in run_page("home", app).get("bidi_component") if '"csv"' in each.proto.json]
        assert json.loads(offers[0])["title"] == title


@pytest.mark.parametrize("page", ["home", "patterns", "themes", "words", "models"])
def test_plotly_knows_every_property_of_the_charts(page):
    """The pages write their figures as JSON, which Plotly would not otherwise check."""
    charts = run_page(page, choices={"Which categories occur together": True, "models tab": "here", "word": "bus"}).get(
        "plotly_chart"
    )
    assert len(charts) > (page != "themes")
    for chart in charts:
        assert go.Figure(json.loads(chart.proto.spec)).data


def bars_in(code):
    from safecity.messages import Language, msg
    from ui import translation
    from ui.components import charts

    translation.use(Language(code, {("", "Groping"): ("Γροπινγ",)}))
    charts.bars({msg("Groping"): 1200, "Bus 42": 3})


def drawn_in(code):
    app = AppTest.from_function(bars_in, args=(code,), default_timeout=60).run()
    chart, offer = app.get("plotly_chart")[0].proto, json.loads(app.get("bidi_component")[0].proto.json)
    return app, json.loads(chart.spec), json.loads(chart.config), offer


def test_a_chart_and_its_finding_are_translated_but_not_its_numbers_file():
    app, figure, config, offer = drawn_in("es")
    assert (figure["layout"]["yaxis"]["ticktext"], figure["data"][0]["text"]) == (["Γροπινγ", "Bus 42"], ["1.200", "3"])
    assert "Γροπινγ (1.200), Bus 42 (3)" in said(app)
    for each in (config, json.loads(offer["figure"])["config"]):
        formats = each["locales"][each["locale"]]["format"]
        assert (formats["months"][0], formats["days"][0], formats["decimal"]) == ("enero", "domingo", ",")
    assert offer["csv"].lstrip("\ufeff").splitlines() == ["answer,reports", "Groping,1200", "Bus 42,3"]


def test_bars_grow_from_the_right_in_arabic():
    layout = drawn_in("ar")[1]["layout"]
    assert (layout["xaxis"]["autorange"], layout["yaxis"]["side"]) == ("reversed", "right")
    assert layout["yaxis"]["ticktext"][1] == "\N{FIRST STRONG ISOLATE}Bus 42\N{POP DIRECTIONAL ISOLATE}"
