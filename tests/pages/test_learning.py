import re

from driving import labelled, listed, run_page, said, settled
from own_categories import own_file

UNTAGGED = {
    "a": "A man in MH 12 AB 4821 kept phoning me.",
    "b": "The driver of mh12ab4821 sang loudly.",
    **{f"bike{number}": f"A man on a {word} went past." for number, word in enumerate(["bike", "scooty", "moped"] * 2)},
}


def test_from_the_button_to_the_queue_and_from_a_suggested_detail_to_a_category():
    app = run_page("your_data", choices={"data tab": "learning"})
    app.session_state["session"].load_file(own_file(70, UNTAGGED), "ours.csv")
    settled(labelled(run_page("your_data", app).button, "Learn from my tags").click())
    assert re.search(r"Phone Calls</td><td[^>]*>Predicted, very well", said(app))
    assert re.search(r"Urgent</td><td[^>]*>Not learnt well enough", said(app))
    settled(labelled(app.button, "Review the stories").click())
    assert listed(app)["value"][0] in UNTAGGED

    home = run_page("home", app, choices={"Details in the stories": True})
    settled(labelled(home.button, "Harasser on a two-wheeler").click())
    settled(labelled(run_page("stories", app).button, "Save as a category").click())
    assert "Harasser on a two-wheeler, predicted" in said(app)
    settled(labelled(app.button, "Clear").click())
    assert "1 number plate is named in more than one report" in said(
        run_page("patterns", app, choices={"patterns tab": "recurring"})
    )
    settled(labelled(app.button, "Read and correct").click())
    brief = run_page("brief", app)
    assert "4821" not in said(brief) + "".join(frame.proto.srcdoc for frame in brief.get("iframe"))
