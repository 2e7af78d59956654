"""Reports by hand, from a chat and from a server, in a kept dataset and at the command line."""

import re
from datetime import date, time, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from collecting import ANSWERS, EMAIL, PASSWORD, TOKEN, calculated, kobo_content, kobo_export, serving
from kept_work import PASSPHRASE
from safecity.cli import app
from safecity.cli import inbox as inbox_command
from safecity.errors import SafeCityError
from safecity.intake.entry import Entry
from safecity.intake.inbox import Inbox
from safecity.intake.servers.link import Link
from safecity.intake.whatsapp import chat_in
from safecity.intake.xlsform import choices_of, write_xlsform
from safecity.reports.categories import FORMS, Category
from safecity.reports.place_list import read_typed_point
from safecity.reports.tagging import Tagging
from safecity.workspace import collecting, refreshing
from safecity.workspace.project_file import write_project
from safecity.workspace.storage import keys
from safecity.workspace.storage.backups import archives, tending
from safecity.workspace.storage.database import connected
from safecity.workspace.store import Workspace
from safecity.workspace.unlocking import unlocked_workspace
from safecity.workspace.updates import history

pytestmark = pytest.mark.usefixtures("cheap_keys")
CHAT = Path(__file__).parents[1] / "intake" / "whatsapp-android.txt"
CONTENT = kobo_content(write_xlsform([*FORMS.values(), Category("nuisance_calls", "Nuisance calls", "")], ["hi", "en"]))


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    store = Workspace()
    store.lock.create(PASSPHRASE)
    collecting.start_empty(store, "Ours")
    return store


def reports(store):
    return store.open("Ours").reports


def everything_in(path, key):
    with connected(path, key) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return repr([connection.execute(f"SELECT * FROM {name}").fetchall() for name in tables])


def run(*arguments, typed=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_reports_by_hand_have_her_categories_and_columns_and_know_one_person_without_her_number(store):
    first = Entry(categories=["ogling", "Amenaza física"], clock=time(0), teller="+91 98200 12345")
    first.story = "He stared. Ring me on 98200 12345."
    first.columns["Bus route"] = "340"
    second = Entry(categories=["amenaza fisica"], point=(19.0, 72.8), teller="Meena Rao")
    third = Entry(day=date(2026, 3, 4), teller="098200-12345")
    for entry in (first, second, third, first, Entry(place="Elm Park", same_person_as=[second.id])):
        collecting.add(store, "Ours", entry)
    kept = reports(store)
    tagging = Tagging(kept, store.edits(store.open("Ours")))
    assert kept["reporter_number"].tolist() == [1, 2, 1, 2]
    assert kept["extra:Bus route"].tolist() == ["340", "", "", ""]
    assert kept.loc[0, "time"] == 0
    assert tagging.categories()["amenaza_fisica"].label == "Amenaza física"
    answers = tagging.answers[["ogling", "amenaza_fisica"]].astype("Int8").fillna(-1)
    assert answers.to_numpy().tolist() == [[1, 1], [0, 1], [-1, -1], [-1, -1]]
    assert not re.search("98200|Meena", everything_in(store.path, store.lock.key) + kept.to_csv())


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        (Entry(story=" ", teller="Asha"), "Give at least"),
        (Entry(day=date.today() + timedelta(9)), "yet to come"),
        (Entry(story="He stared.", columns={"Note": "asha@example.org"}), "cannot hold a phone"),
    ],
)
def test_an_entry_that_cannot_be_right_is_refused(store, entry, why):
    with pytest.raises(SafeCityError, match=why):
        collecting.add(store, "Ours", entry)
    assert reports(store).empty


def test_a_slip_taken_back_leaves_no_category_or_column_and_the_form_asks_all_that_she_was_asked(store):
    collecting.add(store, "Ours", Entry(categories=["groping"]))
    collecting.add(store, "Ours", slip := Entry(categories=["Acid thret", "Threat"], columns={"Bus rout": "12"}))
    collecting.take_back(store, "Ours", slip)
    collecting.add(store, "Ours", Entry(categories=["Threat"]))
    assert not re.search("thret|rout", " ".join(reports(store).columns))
    assert set(choices_of(Tagging(reports(store), store.edits(store.open("Ours"))))) == {*FORMS, "threat"}


def test_a_group_with_no_dataset_puts_its_own_category_on_the_form(tmp_path):
    named = [word for each in ("Groping", "Acid threat", "other") for word in ("--category", each)]
    run("form", "-o", tmp_path / "form.xlsx", "--language", "en", *named)
    boxes = kobo_content((tmp_path / "form.xlsx").read_bytes())["choices"][2:]
    assert [each["name"] for each in boxes] == ["groping", "Acid_threat", "other"]


@pytest.mark.parametrize("platform", ["kobo", "odk"])
def test_consent_is_withdrawn_though_every_other_submission_was_cleared_from_the_server(store, platform, monkeypatch):
    monkeypatch.setenv("SAFECITY_SERVER_SECRET", TOKEN if platform == "kobo" else PASSWORD)
    with serving(CONTENT, [calculated(ANSWERS[0]), calculated(ANSWERS[2])]) as server:
        run("refresh", "--dataset", "Ours", f"--{platform}", server.address, "--email", EMAIL, "--yes")
        server.submissions = {1: calculated({"consent_to_count": "no"})}
        run("refresh", "--dataset", "Ours", "--yes", "--even-if-much-is-lost")
    assert reports(store)["text"].tolist() == [ANSWERS[2]["story"]]


def test_a_pasted_link_gives_its_pin_and_a_short_one_says_what_to_do():
    links = ["https://www.openstreetmap.org/?mlat=19.5&mlon=72.25#map=15/19.1/72.1", "geo:19.5,72.25", "19.5, 72.25"]
    links += ["https://maps.apple.com/?ll=19.5%2C72.25&q=Pin", "https://www.google.com/maps/@19.5,72.25,17z"]
    links += ["https://www.google.com/maps/place/A/@19.1,72.1,11z/data=!8m2!3d19.9!4d72.9!3m5!8m2!3d19.5!4d72.25"]
    links += ["https://yandex.com/maps/?ll=72.25%2C19.5&z=17", "https://www.bing.com/maps?cp=19.5~72.25&lvl=16.5"]
    assert {tuple(read_typed_point(each)) for each in links} == {(19.5, 72.25)}
    for wide in ("search/bus/@19.5,72.25,8z", "@19.5,72.25,9000m", "dir/19.4,72.2/19.6,72.3/@19.5,72.25,17z"):
        with pytest.raises(SafeCityError, match="wide area or a route"):
            read_typed_point(f"https://www.google.com/maps/{wide}")
    with pytest.raises(SafeCityError, match="holds no coordinates"):
        read_typed_point("https://maps.app.goo.gl/abc")


def test_a_chats_sender_is_one_person_even_with_no_passphrase_and_no_message_is_offered_twice():
    store = Workspace()
    dataset = collecting.start_empty(store, "Ours")
    later = "20/03/2026, 09:00 - +44 7700 900123: He was at the ferry again today\n"
    inbox = Inbox(chat_in(CHAT.read_text("utf-8") + later), ours=["Our group"])

    def waiting():
        seen = store.edits(dataset).chat_messages
        return [inbox.entry_for(each, seen) for each in inbox.candidates(seen)]

    collecting.skip(store, dataset, inbox.candidates()[1])
    collecting.add(store, "Ours", first := waiting()[0])
    collecting.add(store, "Ours", last := waiting()[0])
    assert (waiting(), reports(store)["reporter_number"].tolist()) == ([], [1, 1])
    assert reports(store)["date"].isna().all()
    stored = everything_in(store.path, None) + reports(store).to_csv()
    assert not [each for each in ("7700 900", "7700900", "900123") if each in stored]

    store.change("Ours", lambda holdings, edits: history.erased(holdings, edits, [first.id]))
    with pytest.raises(SafeCityError, match="already"):
        collecting.add(store, "Ours", first)
    collecting.take_back(store, "Ours", last)
    collecting.offer_skipped_again(store, dataset)
    assert ([each.story[:9] for each in waiting()], len(reports(store))) == (["Yesterday", "He was at"], 0)


def test_the_inbox_command_asks_and_adds_only_what_is_accepted(store, tmp_path):
    with pytest.raises(SafeCityError, match="is a WhatsApp chat"):
        run("keep", CHAT, "--name", "Ours")
    with pytest.raises(SafeCityError, match="likely answer is --ours 'Our group'"):
        run("inbox", CHAT, "--dataset", "Ours")
    (unclear := tmp_path / "chat.txt").write_text("04/03/2026, 10:00 - Asha: He stared at me")
    with pytest.raises(SafeCityError, match=r"day-first or month-first.*--date-order"):
        run("inbox", unclear, "--dataset", "Ours", "--ours", "")
    command = ("inbox", CHAT, "--dataset", "Ours", "--ours", "Our group")
    first, second = re.findall(r"chat-\w+", listed := run(*command))
    assert reports(store).empty
    assert "900456" not in listed
    assert "Waiting: 0 candidates" in run(*command, "--accept", first, "--skip", second)
    assert reports(store)[["latitude", "longitude"]].to_numpy().tolist() == [[16.54332, 73.3743]]


def test_in_a_terminal_it_asks_about_each_candidate_and_each_suggestion(store, monkeypatch):
    monkeypatch.setattr(inbox_command, "can_ask", lambda: True)
    run("inbox", CHAT, "--dataset", "Ours", typed="\n\na\ny\nn\n")
    (report,) = reports(store).to_dict("records")
    assert (str(report["date"].date()), report["time"], report["text"][:9]) == ("2026-03-13", None, "Yesterday")


def test_the_form_command_takes_a_datasets_categories_and_languages(store, tmp_path):
    collecting.add(store, "Ours", Entry(story=ANSWERS[2]["story"], categories=["groping", "Amenazas"]))
    assert "On ODK Central:" in run("form", "--dataset", "Ours", "-o", tmp_path / "form.xlsx")
    content = kobo_content((tmp_path / "form.xlsx").read_bytes())
    assert content["translations"] == ["español (es)"]
    assert {"groping", "Amenazas", "other"} <= {each["name"] for each in content["choices"]}
    run("form", "-o", tmp_path / "form.xlsx")
    assert len(kobo_content((tmp_path / "form.xlsx").read_bytes())["choices"]) == 2 + 11 + 1


@pytest.fixture
def server():
    with serving(CONTENT, map(calculated, ANSWERS)) as server:
        yield server


def connect(server, monkeypatch, platform, *more):
    with monkeypatch.context() as patch:
        patch.setenv("SAFECITY_SERVER_SECRET", TOKEN if platform == "kobo" else PASSWORD)
        return run("refresh", "--dataset", "Ours", f"--{platform}", server.address, "--email", EMAIL, *more)


@pytest.mark.parametrize("platform", ["kobo", "odk"])
def test_a_refresh_previews_then_updates_and_shows_what_was_deleted(store, server, monkeypatch, platform, tmp_path):
    collecting.add(store, "Ours", Entry(story="Someone told me this at the market."))
    with pytest.raises(SafeCityError, match="Add --yes"):
        connect(server, monkeypatch, platform)
    assert len(reports(store)) == 1
    assert "3 new, 0 changed" in run("refresh", "--dataset", "Ours", "--yes")

    del server.submissions[3]
    server.submissions[5] = calculated({"consent_to_count": "yes", "story": "Two boys whistled at the college gate."})
    said = run("refresh", "--dataset", "Ours", "--yes")
    assert re.search(r"(?s)Deleted on the server: 1 report\..*Ids: (103|uuid:3)\..*1 new, 0 changed", said)
    assert len(reports(store)) == 5

    server.submissions[1] = server.submissions[1] | {"consent_to_count": "no"}
    with pytest.raises(SafeCityError, match="even-if-much-is-lost"):
        run("refresh", "--dataset", "Ours", "--yes")
    revision = store.revision("Ours")
    server.faults["/data/" if platform == "kobo" else ".csv"] = [lambda status, sent, body: (status, sent, body[:-99])]
    with pytest.raises(SafeCityError, match="cut short"):
        run("refresh", "--dataset", "Ours", "--yes", "--even-if-much-is-lost")
    server.submissions.clear()
    assert re.search(r"(?s)server: 4 reports.*no submissions", run("refresh", "--dataset", "Ours", "--yes"))
    assert store.revision("Ours") == revision

    (project := tmp_path / "ours.safecity").write_bytes(write_project(store, "Ours", PASSPHRASE))
    assert TOKEN not in everything_in(project, keys.passphrase_key(PASSPHRASE)) + said
    assert TOKEN in (stored := everything_in(store.path, store.lock.key))
    assert PASSWORD not in stored
    tending.back_up(store.lock)
    run("refresh", "--dataset", "Ours", "--disconnect")
    assert TOKEN not in everything_in(store.path, store.lock.key)
    for backup in archives.local(store.lock.folder):
        with backup.opened(store.lock.folder, store.lock.keys) as database:
            assert TOKEN not in everything_in(database.path, database.key)


def test_a_dataset_that_began_with_an_export_knows_its_rows_and_its_deletions(server, monkeypatch, tmp_path):
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    (export := tmp_path / "export.csv").write_bytes(kobo_export(CONTENT, server.submissions.values(), 0))
    run("keep", export, "--name", "Ours")
    del server.submissions[4]
    assert re.search(r"(?s)Ids: 104\..*Nothing changed in 2 reports", connect(server, monkeypatch, "kobo", "--yes"))
    assert len(reports(unlocked_workspace(input))) == 3


def test_an_expired_token_is_renewed_with_the_password(store, server, monkeypatch):
    connect(server, monkeypatch, "odk", "--yes")
    server.token = "tomorrows"
    with pytest.raises(SafeCityError, match=r"signs you out.*SAFECITY_SERVER_SECRET"):
        run("refresh", "--dataset", "Ours", "--yes")
    monkeypatch.setenv("SAFECITY_SERVER_SECRET", PASSWORD)
    assert "Nothing changed in 3" in run("refresh", "--dataset", "Ours", "--yes")


def test_with_no_passphrase_no_token_is_kept_and_the_server_is_not_asked(server, monkeypatch):
    store = Workspace()
    collecting.start_empty(store, "Ours")
    store.lock.decline()
    with pytest.raises(SafeCityError, match="only behind a passphrase"):
        connect(server, monkeypatch, "kobo")
    with pytest.raises(SafeCityError, match="only behind a passphrase"):
        refreshing.tie(store, "Ours", Link("kobo", server.address, TOKEN))
    assert (server.requests, refreshing.link_of(store, "Ours")) == ([], None)


def test_the_inbox_command_names_no_option_that_it_lacks(monkeypatch):
    monkeypatch.delenv("SAFECITY_PASSPHRASE", raising=False)
    first = Inbox(chat_in(CHAT.read_text("utf-8")), ours=["Our group"]).candidates()[0]
    with pytest.raises(SafeCityError, match=r"in a terminal or set SAFECITY_PASSPHRASE\.$"):
        run("inbox", CHAT, "--dataset", "New", "--ours", "Our group", "--accept", first.id)
    assert not Workspace().datasets()
