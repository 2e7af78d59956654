from dataclasses import replace

import pytest

from collecting import ANSWERS, EMAIL, PASSWORD, TOKEN, calculated, kobo_content, kobo_export, serving
from safecity.errors import SafeCityError
from safecity.intake.servers import kobo, odk
from safecity.intake.servers.connection import origin_of
from safecity.intake.servers.kobo_export import as_export
from safecity.intake.servers.link import SignInNeeded
from safecity.intake.xlsform import write_xlsform
from safecity.reports.categories import FORMS, Category
from safecity.reports.reading import limits, read_file

CONTENT = kobo_content(write_xlsform([*FORMS.values(), Category("nuisance_calls", "Nuisance calls", "")], ["en", "hi"]))
STORIES = [ANSWERS[0]["story"], ANSWERS[2]["story"], ""]


@pytest.fixture
def server():
    with serving(CONTENT, map(calculated, ANSWERS)) as server:
        yield server


class Client:
    def __init__(self, module, server):
        self.module, self.export = module, "/data/" if module is kobo else "/submissions.csv"
        link = module.sign_in(server.address, EMAIL, TOKEN if module is kobo else PASSWORD)
        ((form, self.title),) = module.forms(link).items()
        self.link = replace(link, form=form)

    def fetch(self):
        return self.module.fetch(self.link, ())

    def stories(self):
        return read_file(self.fetch().content, "export.csv").reports["text"].tolist()


@pytest.fixture(params=[kobo, odk], ids=["kobo", "odk"])
def client(request, server):
    return Client(request.param, server)


def instead(status, **headers):
    return lambda *_: (status, {name.replace("_", "-"): each for name, each in headers.items()}, b"")


def test_all_pages_are_fetched_and_the_token_is_in_no_address(server, client):
    server.page = 1
    assert client.title.startswith("Tell us")
    assert client.stories() == STORIES
    assert len(client.fetch().submissions) == 4
    assert TOKEN not in repr(client.link) + "".join(path for path, _ in server.requests)


def test_a_wrong_token_or_password_is_said_to_be_one(server, client):
    server.token = "another"
    with pytest.raises(SignInNeeded, match="Give "):
        client.fetch()
    with pytest.raises(SignInNeeded, match="email address and password"):
        odk.sign_in(server.address, EMAIL, "wrong")


def test_a_busy_server_is_waited_for_but_not_for_ever(server, client, monkeypatch):
    waits = []
    monkeypatch.setattr("urllib3.util.retry.time.sleep", waits.append)
    server.faults[client.export] = [instead(429, Retry_After=2), instead(503, Retry_After=86400)]
    assert (client.stories(), waits) == (STORIES, [2, 30])
    server.faults[client.export] = [instead(503)] * 9
    with pytest.raises(SafeCityError, match="busy"):
        client.fetch()


def test_a_redirect_is_followed_on_that_server_only(server, client):
    path = client.link.form.rstrip("/") + client.export
    server.faults[client.export] = [instead(302, Location=path)]
    assert client.stories() == STORIES
    with serving(CONTENT, []) as other:
        server.faults[client.export] = [instead(302, Location=other.address + path)]
        with pytest.raises(SafeCityError, match="another address"):
            client.fetch()
        assert other.requests == []


def test_kobos_next_page_is_asked_of_the_same_server_whatever_it_names(server):
    client, server.page = Client(kobo, server), 3
    with serving(CONTENT, []) as other:
        server.address = other.address
        assert (client.stories(), other.requests) == (STORIES, [])


@pytest.mark.parametrize("announced", [True, False])
def test_a_cut_download_is_refused(server, client, announced):
    def cut(status, headers, body):
        return status, headers if announced else {}, body[: body.rindex(b"\n", 0, -1) + 1 if b"\n" in body else -40]

    server.faults[client.export] = [cut]
    with pytest.raises(SafeCityError, match="nothing was changed"):
        client.fetch()


def test_a_submission_deleted_between_two_pages_hides_no_other(server):
    client, server.page = Client(kobo, server), 2
    server.faults["/data/"] = [lambda *answer: server.submissions.pop(1) and answer]
    with pytest.raises(SafeCityError, match="changed or broke off"):
        client.fetch()


def test_an_empty_form_has_no_submissions(server, client):
    server.submissions.clear()
    assert client.fetch().submissions == frozenset()


@pytest.mark.parametrize("announced", [True, False])
def test_a_download_past_the_limit_is_refused(server, client, monkeypatch, announced):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 0.05)
    server.faults[client.export] = [lambda *_: (200, {"Content-Length": 10**10} if announced else {}, b" " * 60_000)]
    with pytest.raises(SafeCityError, match="more than the limit"):
        client.fetch()


@pytest.mark.parametrize(
    "address", ["http://example.org", "ftp://localhost", "https://me:pw@example.org", "", "https://["]
)
def test_only_https_or_loopback_is_an_address(address):
    with pytest.raises(SafeCityError):
        origin_of(address)


HERS = {
    "translations": ["English (en)", "Español (es)"],
    "survey": [
        {"type": "text", "name": "q1", "label": ["What happened?", "¿Qué pasó?"], "select_from_list_name": ""},
        {"type": "select_multiple", "name": "q2", "label": ["Category", "Categoría"], "select_from_list_name": "a"},
    ],
    "choices": [
        {"list_name": "a", "name": "option_1", "label": ["Threat", "Amenaza"]},
        {"list_name": "a", "name": "option_2", "label": ["Online abuse", "Acoso en línea"]},
    ],
}


def test_another_form_is_laid_out_like_the_export_that_the_dataset_began_with():
    sent = [{"q1": ANSWERS[0]["story"], "q2": "option_2"}, {"q1": ANSWERS[2]["story"], "q2": "option_1"}]
    began = read_file(kobo_export(HERS, sent, 1), "export.csv")
    with serving(HERS, sent) as server:
        fetched = kobo.fetch(Client(kobo, server).link, began.layout.headers)
    again = read_file(fetched.content, "export.csv").reports
    assert again["tags"].tolist() == ["Acoso en línea", "Amenaza"]
    assert again[["id", "text", "date", "tags"]].equals(began.reports[["id", "text", "date", "tags"]])


def test_kobos_repeats_and_decisions_are_read_as_in_its_workbook():
    survey = [{"type": "date", "name": "date"}, {"type": "begin_repeat", "name": "each"}, *HERS["survey"][:1]]
    stories = [{"each/q1": each["story"]} for each in (ANSWERS[0], ANSWERS[2])]
    sent = {"_id": 1, "_uuid": "a", "date": "2026-03-14", "each": stories}
    refused = sent | {"_id": 2, "_uuid": "b", "_validation_status": {"uid": "validation_status_not_approved"}}
    content, suffix = as_export({"survey": [*survey, {"type": "end_repeat"}]}, [sent, refused], ())
    reading = read_file(content, f"export{suffix}")
    assert reading.reports["date"].astype(str).tolist() == ["2026-03-14"] * 2
    assert len(reading.account.withheld) == 2


def test_groups_stand_in_the_headers_only_if_they_did_in_the_datasets_earlier_files():
    point = {"type": "geopoint", "name": "spot", "label": ["Spot"]}
    form = {"survey": [{"type": "begin_group", "name": "g", "label": ["Where"]}, point, {"type": "end_group"}]}
    for known, headers in {(): "Spot,_Spot_latitude", ("g/spot",): "g/spot,g/_spot_latitude"}.items():
        content, _ = as_export(form, [{"_id": 1, "g/spot": "19.5 72.25 0 0"}], known)
        header, row = content.decode("utf-8-sig").splitlines()
        assert header.startswith(headers)
        assert row.startswith("19.5 72.25 0 0,19.5,72.25")
