"""A researcher opens her frame and function, adds a model from its folder, explains an error and saves her findings."""

from xml.etree import ElementTree

import pandas as pd
from PIL import Image
from playwright.sync_api import expect

import safecity
from driving import go_to, idle, press, visit
from safecity.exports.spreadsheet import PRIVATE
from tiny_transformers import save_classifier

ACTS = {"Verbal": "shouted", "Non-verbal": "stared", "Physical": "grabbed"}
PLACES = ["bus", "market", "lane", "park", "gate", "shop"]
PLAIN = {
    f"{who} {act} at the {place}.": label for label, act in ACTS.items() for place in PLACES for who in ("A man", "He")
}
MISREAD = ["He stared and stared at me.", "=A man stared at me."]
"""Tagged verbal, though they only tell of staring."""
FRAME = pd.DataFrame([*PLAIN.items(), *((text, "Verbal") for text in MISREAD)], columns=["text", "label"])


def always_verbal(texts):
    return [{"Verbal": 0.4, "Non-verbal": 0.3, "Physical": 0.3}] * len(texts)


def saved(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path()


def test_from_a_models_folder_to_an_explained_error(page, tmp_path, private_home):
    folder = save_classifier(tmp_path / "tiny", list(ACTS), keywords=ACTS.values())
    with safecity.open_app(FRAME, always_verbal, browser=False) as app:
        visit(page, app.address, "models").get_by_role("tab", name="Use your own model").click()
        page.get_by_label("Its folder").fill(str(folder))
        expect(press(page, "Open the model").locator(".sc-lead")).to_contain_text("right label to 95% of the stories")

        page.get_by_role("tab", name="Compare models").click()
        expect(page.get_by_role("row", name="always_verbal").get_by_role("cell").last).to_contain_text("36.8")
        idle(page).get_by_role("button", name="Save the table").click()
        scores = pd.read_csv(saved(page, "Numbers as CSV"), index_col=["measure", "model"])
        assert scores.loc["accuracy", "value"].round(3).to_dict() == {"tiny": 0.947, "always_verbal": 0.368}
        assert r"\textbf{94.7}" in saved(page, "LaTeX").read_text()

        expect(go_to(page, "Errors").locator(".sc-lead")).to_contain_text("tiny finds 86% of the 14 reports tagged")
        story = page.locator(".sc-story .sc-text")
        first = story.inner_text()
        (second,) = set(MISREAD) - {first}
        press(page, "Next story")
        expect(page.locator(".sc-highlight")).to_have_text([second, second])

        page.get_by_role("button", name="Save the chart").first.click()
        weights = pd.read_csv(saved(page, "Numbers as CSV"), index_col="word").iloc[:, 0]
        assert weights.idxmin() == "stared"
        page.get_by_label("Title of the picture").first.fill("<b>Ours")
        assert {"stared", "<b>Ours"} <= set(ElementTree.parse(saved(page, "SVG")).getroot().itertext())
        assert Image.open(saved(page, "PNG")).width == 2400

        page.get_by_text("Tag wrong", exact=True).click()
        expect(page.get_by_text("This file is not kept yet")).to_be_visible()
        export = saved(idle(page), "Export 2 reports as CSV")
    assert export.read_text("utf-8-sig").startswith(PRIVATE)
    cases = pd.read_csv(export, skiprows=1, keep_default_na=False)
    assert cases["text"].tolist() == [text.replace("=", "'=") for text in (first, second)]
    assert cases["mark"].tolist() == ["", "tag wrong"]
    assert not [path for path in private_home.rglob("*") if path.is_file() and b"stared" in path.read_bytes()]
