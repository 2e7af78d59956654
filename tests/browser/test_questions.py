"""A question of the data checks stands beside its figure, and its answer is kept."""

from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from driving import go_to, idle, press, reload, visit
from safecity.reports.dataset import Edits
from safecity.reports.reading import read_reports
from safecity.reports.table import new_table
from safecity.workspace.store import Workspace

HONEST = Path(__file__).parents[1] / "reports" / "quality" / "honest"
PIN = "120 reports share one pin. Is it one place?"
NIGHT = "50 reports are timed at exactly 00:00 on 1 January 2025. Did they happen then?"


def test_answers_change_the_map_and_its_hours_and_can_be_taken_back(page, private_home, server):
    station, festival = (read_reports(HONEST / name) for name in ("station-one-pin.csv", "festival-countdown.csv"))
    reports = pd.concat([station, festival[festival["date"] == "2025-01-01"]], ignore_index=True)
    # One short story spares the model's time.
    kept = Workspace().keep("Ours", new_table(reports.assign(id=reports.index.astype("str"), text="Staring")), Edits())
    with server(private_home) as address:
        lead = visit(page, address, "map").locator(".sc-lead")
        expect(page.get_by_text(PIN)).to_be_visible()
        expect(lead).to_contain_text("Dadar platform 4 (neighbourhood, 112 days")
        press(page, "Yes, one place")
        expect(lead).to_contain_text("Dadar platform 4 (112 days")
        expect(reload(page).get_by_text(PIN)).to_have_count(0)

        page.get_by_role("tab", name="When").click()
        expect(idle(page).get_by_text(NIGHT)).to_be_visible()
        expect(press(page, "No, set times aside").get_by_text(NIGHT)).to_have_count(0)
        night = {"bulk-timestamp:2025-01-01": False}
        assert Workspace().edits(kept).overruled == {"centre:19.018432,72.843217": True, **night}

        expect(go_to(page, "Your data").get_by_text("Overruled by you")).to_be_visible()
        expect(press(page, "Take back my answer").get_by_text(PIN)).to_be_visible()
        assert Workspace().edits(kept).overruled == night
