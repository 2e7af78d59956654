import json

from driving import run_page, uploaded
from toys import table


def test_a_saved_chart_has_its_numbers_and_her_tag_stays_text():
    tag = "=SUM(A1) <a href=x>"
    app = run_page("home", reports=uploaded(table([f"{number} ..." for number in range(6)], tags=[tag] * 6)))
    offers = [each for element in app.get("bidi_component") if "csv" in (each := json.loads(element.proto.json))]
    assert len(offers) == len(app.get("plotly_chart"))
    header, row = offers[0]["csv"].splitlines()[:2]
    assert dict(zip(header.split(","), row.split(","), strict=True))["reports"] == "6"
    assert row.startswith(f"'{tag},")
    picture = json.dumps(json.loads(offers[0]["figure"]))
    assert ("&lt;a href=x&gt;" in picture, "<a " in picture) == (True, False)
