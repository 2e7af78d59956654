from dataclasses import replace

from collecting import EMAIL, PASSWORD, serving
from driving import label_of, labelled, run_page, said, settled
from safecity.intake.entry import Entry
from safecity.intake.servers import clients
from safecity.workspace import collecting, refreshing
from safecity.workspace.selection import DatasetId


def test_a_point_can_be_given_without_the_map_by_choosing_an_earlier_place():
    app = run_page("collect")
    session = app.session_state["session"]
    collecting.start_empty(session.workspace, "ours")
    collecting.add(session.workspace, "ours", Entry(place="Ferry Road", point=(16.54, 73.37)))
    session.open(DatasetId("kept", "ours"))
    places = labelled(run_page("collect", app).selectbox, "Or use the point of an earlier report")
    assert places.options == ["Ferry Road"]
    assert "Point: 16.54000, 73.37000" in said(settled(places.set_value((16.54, 73.37))))
    settled(labelled(app.button, "Add this report").click())
    assert session.dataset.reports["latitude"].tolist() == [16.54, 16.54]


def test_earlier_reports_are_listed_only_when_she_asks_to_pick_the_same_persons():
    app = run_page("collect")
    session = app.session_state["session"]
    collecting.start_empty(session.workspace, "ours")
    collecting.add(session.workspace, "ours", first := Entry(story="He stared."))
    session.open(DatasetId("kept", "ours"))
    assert [label_of(each) for each in run_page("collect", app).multiselect] == ["Categories"]
    entry = session.desk.choices["entry"]
    earlier = labelled(run_page("collect", app, choices={("same person", entry.id): True}).multiselect, "The same")
    assert earlier.options == ["He stared."]
    settled(earlier.set_value([first.id]))
    assert entry.same_person_as == [first.id]


def test_the_servers_tab_opens_while_the_page_is_asking_for_a_first_passphrase():
    app = run_page("collect")
    session = app.session_state["session"]
    collecting.start_empty(session.workspace, "ours")
    session.open(DatasetId("kept", "ours"))
    assert "kept only behind a passphrase" in said(run_page("collect", app, choices={"collecting tab": "server"}))


def test_an_expired_token_is_renewed_on_the_page_and_a_wrong_password_is_asked_for_again():
    app = run_page("collect")
    session = app.session_state["session"]
    session.workspace.lock.create("a long passphrase of several words")
    collecting.start_empty(session.workspace, "ours")
    session.open(DatasetId("kept", "ours"))
    with serving({"survey": [], "choices": []}, []) as server:
        link, forms = clients.sign_in("odk", server.address, EMAIL, PASSWORD)
        refreshing.tie(session.workspace, "ours", replace(link, form=next(iter(forms))))
        server.token = "tomorrows"
        run_page("collect", app, choices={"collecting tab": "server"})
        assert "signs you out after a day" in said(settled(labelled(app.button, "Refresh from").click()))
        for password, answer in (("wrong", "does not accept that email"), (PASSWORD, "Nothing is fetched until")):
            labelled(app.text_input, "Password").set_value(password)
            assert answer in said(settled(labelled(app.button, "Sign in and refresh").click()))
    assert not app.text_input
    assert refreshing.link_of(session.workspace, "ours").token == "tomorrows"
