"""Exports and servers of KoboToolbox and ODK Central, on loopback, as those projects' docs and source describe them."""

import csv
import io
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from python_calamine import CalamineWorkbook

TOKEN, EMAIL, PASSWORD = "k0b0t0kenQzjv", "us@example.org", "centralQzjv password"
ANSWERS = [
    {
        "consent_to_count": "yes",
        "story": "A man followed me from the ferry to the clock tower.",
        "categories": "stalking Nuisance_calls",
        "date": "2026-03-04",
        "time": "21:30:00.000+05:30",
        "place": "Clock Tower",
        "point": "19.0178 72.8478 0 0",
    },
    {"consent_to_count": "no"},
    {"consent_to_count": "yes", "story": "Me tocó en el autobús y se bajó corriendo.", "categories": "groping other"},
    {"consent_to_count": "yes", "categories": "sexual_invites", "place": "it was somewhere near the stop by my school"},
]


def kobo_content(workbook):
    """An XLSForm as KoboToolbox stores it."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in ("survey", "choices")}
    languages = [each.removeprefix("label::") for each in sheets["choices"][0] if each.startswith("label::")]

    def entry(row):
        kind, _, own_list = row.get("type", "").partition(" ")
        labels = [row[f"label::{language}"] or None for language in languages]
        listed = {"list_name": row["list_name"]} if "list_name" in row else {"select_from_list_name": own_list}
        return {"type": kind, "name": row["name"], "label": labels, **listed}

    content = {name: [entry(dict(zip(rows[0], row, strict=True))) for row in rows[1:]] for name, rows in sheets.items()}
    return content | {"translations": languages}


def calculated(answers):
    copies = {"consent_code": answers.get("consent_to_count"), "category_codes": answers.get("categories")}
    return answers | {name: value for name, value in copies.items() if value}


def _csv(rows, delimiter=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def kobo_export(content, submissions, language=None, multiple="both"):
    """formpack's CSV, with the labels of the language at that position, or else with names."""

    def word(entry):
        return (language is not None and entry["label"][language]) or entry["name"]

    rows = []
    for number, answers in enumerate(submissions, 1):
        row = {}
        for question in content["survey"]:
            answer, header = answers.get(question["name"], ""), word(question)
            own = [each for each in content["choices"] if each["list_name"] == question["select_from_list_name"]]
            words = {each["name"]: word(each) for each in own}
            if question["type"] != "select_multiple":
                row[header] = words.get(answer, answer)
            elif multiple != "details":
                row[header] = " ".join(words[name] for name in answer.split())
            if question["type"] == "select_multiple" and multiple != "summary":
                row |= {f"{header}/{words[name]}": answer and int(name in answer.split()) for name in words}
            if question["type"] == "geopoint":
                parts = zip(("latitude", "longitude", "altitude", "precision"), answer.split() or [""] * 4, strict=True)
                row |= {f"_{header}_{part}": value for part, value in parts}
        paperwork = {"_id": 100 + number, "_uuid": f"9d2c-{number}", "_submission_time": "2026-04-05T10:00:00"}
        blank = dict.fromkeys(("_validation_status", "_notes", "_submitted_by", "_tags"), "")
        rows.append(row | paperwork | blank | {"_status": "submitted_via_web", "__version__": "vA1", "_index": number})
    return _csv(rows, ";")


def odk_export(content, submissions):
    """Central's submissions.csv, for submissions by their numbers."""
    rows = []
    for number, answers in submissions.items():
        row = {"SubmissionDate": "2026-04-05T10:00:00.000Z"}
        for question in content["survey"]:
            name, answer = question["name"], answers.get(question["name"], "")
            parts = (f"{name}-{part}" for part in ("Latitude", "Longitude", "Altitude", "Accuracy"))
            is_point = question["type"] == "geopoint"
            row |= dict(zip(parts, answer.split() or [""] * 4, strict=True)) if is_point else {name: answer}
        row |= {"meta-instanceID": f"uuid:{number}", "KEY": f"uuid:{number}", "SubmitterID": 7, "SubmitterName": "Link"}
        row |= {"AttachmentsPresent": 0, "AttachmentsExpected": 0, "Status": "", "ReviewState": "", "DeviceID": ""}
        rows.append(row | {"Edits": 0, "FormVersion": "20260101120042"})
    return _csv(rows) if rows else b"SubmissionDate,KEY\n"


class Server:
    """Both platforms' APIs. `faults` holds, by the end of a path, what its next requests get in place of an answer."""

    def __init__(self, content, submissions):
        self.content, self.submissions = content, dict(enumerate(submissions, 1))
        self.token, self.page, self.faults, self.requests, self.address = TOKEN, 1000, {}, [], ""

    def answer(self, path, query, authorization, body):
        if path == "/v1/sessions":
            is_right = body == {"email": EMAIL, "password": PASSWORD}
            return (200, {"token": self.token}) if is_right else (401, {"code": 401.2})
        if authorization != f"{'Bearer' if path.startswith('/v1') else 'Token'} {self.token}":
            return 401, {"detail": "Invalid token."}
        assets = [
            {"uid": "aDraft", "name": "Not yet", "has_deployment": False},
            {"uid": "aForm", "name": "Tell us", "has_deployment": True},
        ]
        data = [
            {"_id": 100 + number, "_uuid": f"9d2c-{number}", "_submission_time": "2026-04-05T10:00:00"}
            | {"_validation_status": {}, "_attachments": [], "meta/instanceID": f"uuid:{number}", **answers}
            for number, answers in self.submissions.items()
        ]
        form = "/v1/projects/3/forms/safecity_reports"
        known = {
            "/api/v2/assets/": self._paged(path, query, assets, "offset"),
            "/api/v2/assets/aForm/": {"uid": "aForm", "content": self.content},
            "/api/v2/assets/aForm/data/": self._paged(path, query, data, "start"),
            "/v1/projects": [{"id": 3, "name": "Ours"}],
            "/v1/projects/3/forms": [{"xmlFormId": "safecity_reports", "name": "Tell us", "publishedAt": "2026"}],
            f"{form}/submissions": [{"instanceId": f"uuid:{number}"} for number in self.submissions],
        }
        if path == f"{form}/submissions.csv":
            return 200, odk_export(self.content, self.submissions)
        return (200, known[path]) if path in known else (404, {"detail": "Not found."})

    def _paged(self, path, query, rows, offset):
        start, size = int(query.get(offset, [0])[0]), min(int(query.get("limit", [100])[0]), self.page)
        more = f"{self.address}{path}?format=json&limit={size}&{offset}={start + size}"
        return {"count": len(rows), "next": more if start + size < len(rows) else None, "results": rows[start:][:size]}


@contextmanager
def serving(content, submissions):
    server = Server(content, submissions)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append((self.path, self.headers["Authorization"]))
            status, body = server.answer(
                url.path, parse_qs(url.query), self.headers["Authorization"], json.loads(sent or "0")
            )
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            headers = {"Content-Length": len(body)}
            if waiting := next((each for end, each in server.faults.items() if url.path.endswith(end) and each), None):
                status, headers, body = waiting.pop(0)(status, headers, body)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        server.address = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            http.shutdown()
