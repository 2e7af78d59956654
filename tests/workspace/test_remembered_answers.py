"""She confirms how a file is read once, and its next export asks only about what is new."""

from safecity.workspace import keeping
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from uploads import OTHER_STORY, STORY, csv_bytes

HEADERS = ["Story", "When?", "Area", "Landmark", "Tipo", "Status", "Colour"]
ROWS = [
    [STORY, "04/03/2024", "Northside", "Depot", "Golpes", "Approved", "Red"],
    [OTHER_STORY, "05/03/2024", "Southside", "Market", "Amenaza", "Parked", "Blue"],
]
PLACE = "Which column holds the name of the place?"


def asked(session, rows):
    session.load_file(csv_bytes(rows), "newer.csv")
    source = session.unread or session.upload.source
    assert source.meant_for == "Ours"
    return [question.prompt for question in source.outcome.questions], source.outcome.reports["place"].tolist()


def test_an_update_asks_only_about_what_is_new():
    session = Session(Shelf())
    session.workspace.lock.decline()
    session.load_file(csv_bytes([HEADERS, *ROWS]), "ours.csv")
    session.answer(session.unread, "role:place", "--column place=Landmark")
    session.answer(session.unread, "status:Status:Parked", "--status Parked=count")
    assert session.upload is None
    session.confirm_reading(session.unread)
    keeping.keep(session, "Ours")

    assert asked(session, [HEADERS, *ROWS]) == ([], ["Depot", "Market"])
    third = [
        "A boy whistled at me from the bridge.",
        "06/03/2024",
        "Northside",
        "Bridge",
        "Golpes",
        "Quarantined",
        "Red",
    ]
    assert asked(session, [HEADERS, *ROWS, third])[0] == ["What does 'Quarantined' mean under 'Status'?"]
    assert asked(session, [[*HEADERS, "Stop"], [*ROWS[0], "Gate 1"], [*ROWS[1], "Gate 2"]])[0] == [PLACE]
