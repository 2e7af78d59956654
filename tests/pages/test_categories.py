"""The screen of categories, and the charts of a file's other columns."""

from driving import labelled, listed, run_page, said, settled
from safecity.workspace.uploads import FIRST_GUESS, Upload, read_source
from uploads import csv_bytes

TAGS = ["Phone Calls", "Blank calls", "Upskirting", "Phone Calls, Photos", "Other: *my* uncle", "Reports"]
ROWS = [[f"उसने मुझे घूरा {n}", TAGS[n % 6], ["No", "no ", "Yes", ""][n % 4]] for n in range(12)]


def opened(page, **choices):
    source = read_source(csv_bytes([["Story", "Category", "Told the police?"], *ROWS]), "ours.csv", FIRST_GUESS)
    return run_page(page, reports=Upload.of("ours.csv", source.outcome.reports, source), choices=choices)


def hers(app):
    items = listed(app, "Categories").query("detail.str.startswith('From')")
    return dict(zip(items["title"], items["figure"], strict=True))


def test_she_accepts_a_suggestion_changes_a_link_merges_undoes_and_hides():
    app = opened("your_data", **{"data tab": "categories", "picked category": "taking_pictures"})
    as_written = {"Phone Calls": "4"} | dict.fromkeys(["Photos", "Upskirting", "Blank calls", "Reports", "Other"], "2")
    assert hers(app) == as_written
    settled(labelled(app.button, "Merge them").click())
    assert (hers(app)["Photos"], "Upskirting" in hers(app)) == ("4", False)
    settled(labelled(app.selectbox, "“Upskirting” counts as").select(""))
    assert hers(app) == as_written
    settled(labelled(app.selectbox, "Linked to the built-in").select("taking_pictures"))
    assert "“Photos” now stands by itself" in said(app)
    assert hers(app) == as_written
    settled(labelled(app.selectbox, "Merge it into").select("phone_calls"))
    settled([each for each in app.button if each.label == "Merge"][-1].click())
    assert (hers(app)["Phone Calls"], "Upskirting" in hers(app)) == ("6", False)
    settled(labelled(app.button, "Undo the merge").click())
    settled(labelled(app.toggle, "Hide it").set_value(True))
    assert (hers(app)["Phone Calls"], hers(app)["Upskirting"]) == ("4", "hidden")


def test_the_pages_agree_on_who_gave_her_categories():
    groped, touched = "A man groped me and touched my breast in the bus", "A man touched my private parts in the train"
    told = [("He kept phoning me", "Groping"), ("He phoned again", "Phone Calls"), ("He blocked the door", "Other")]
    told += [("A man kept staring at me and ogling", "Phone Calls"), (groped, "Groping"), (touched, "")]
    rows = [[f"{story} on day {day}.", tag] for day in range(10) for story, tag in told]
    source = read_source(csv_bytes([["Story", "Category"], *rows]), "ours.csv", FIRST_GUESS)
    upload = Upload.of("ours.csv", source.outcome.reports, source)
    pages = {page: said(run_page(page, reports=upload)) for page in ("patterns", "stories", "home")}
    mix = "Categories: tagged in the source (50 reports), predicted by the model (10 reports)."
    assert [page for page, words in pages.items() if mix not in words] == []
    assert "the model also finds categories that you do not use" in pages["stories"]
    one = said(run_page("patterns", reports=upload, choices={"compared": "groping"}))
    assert "Groping: tagged in the source (20), predicted by the model (10)." in one


def test_home_counts_her_other_columns():
    words = said(opened("home", **{"Your other columns": True, "columns by category": True}))
    assert "“No”: 6 of the 9 reports with an answer (67%). Blank: 3." in words
