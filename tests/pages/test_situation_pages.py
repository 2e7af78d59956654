import pandas as pd

from driving import labelled, listed, run_page, said, settled, uploaded
from safecity.messages import Language
from safecity.workspace.results import data

STORIES = [
    *(f"On day {day} a man touched me in the crowded bus. I did not go to the police." for day in range(8)),
    *(f"On day {day} two men on a motorbike snatched my chain." for day in range(6)),
]
OURS = uploaded(pd.DataFrame({"id": map(str, range(14)), "text": STORIES, "city": ["Pune", "Lima"] * 7}))


def test_what_happened_next_opens_its_stories_which_can_be_saved_as_a_category():
    app = run_page("patterns", reports=OURS, choices={"patterns tab": "next"})
    assert "Of the 8 stories that say whether anyone went to the police, 8 say that nobody did." in said(app)
    settled(labelled(app.button, "Did not go to the police").click())
    assert "leave 8 of 14 reports. Only: “Did not go to the police”, as the model reads" in said(app)
    settled(labelled(run_page("stories", app).button, "Save as a category").click())
    assert app.session_state["session"].edits.searches == {"did_not_go_to_the_police": "situation:no_police"}
    spanish = Language("es", {("", "Did not go to the police"): ("No fue a la policía",)})
    saved = app.session_state["session"].get(data.view).categories["did_not_go_to_the_police"]
    assert spanish(saved.label) == "No fue a la policía"


def test_the_headline_of_themes_counts_what_the_list_does_under_a_filter():
    app = run_page("themes", reports=OURS)
    session = app.session_state["session"]
    session.select(session.selection.looking_at("Lima"))
    themes = listed(run_page("themes", app))
    assert themes["figure"].astype(int).sum() == 7
    assert " in 7 reports" in said(app)
    assert f"“{themes['title'][0]}” ({themes['figure'][0]} reports)." in said(app)
