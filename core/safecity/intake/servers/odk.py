"""ODK Central's forms and submissions (getodk/central-backend, `docs/api.yaml`)."""

import io
import zipfile
import zlib
from collections.abc import Collection
from urllib.parse import quote

from safecity.errors import SafeCityError
from safecity.intake.servers.connection import CUT_SHORT, NOT_ACCEPTED, Connection, origin_of
from safecity.intake.servers.link import Fetched, Link
from safecity.messages import msg
from safecity.phrases import sentences
from safecity.reports.reading.limits import check_size


def sign_in(address: str, email: str, secret: str) -> Link:
    """Trade a password, which is not kept, for a token that lasts a day."""
    with Connection(address, "", msg("The server does not accept that email address and password.")) as server:
        token = server.json("/v1/sessions", {"email": email.strip(), "password": secret})["token"]
    return Link("odk", origin_of(address), token, email.strip())


def forms(link: Link) -> dict[str, str]:
    """Give the title of each published form that the account can see, by its path."""
    with Connection(link.address, f"Bearer {link.token}", NOT_ACCEPTED) as server:
        return {
            f"/v1/projects/{int(project['id'])}/forms/{quote(form['xmlFormId'], safe='')}": (
                f"{form.get('name') or form['xmlFormId']} ({project['name']})"
            )
            for project in server.json("/v1/projects")
            for form in server.json(f"/v1/projects/{int(project['id'])}/forms")
            if form.get("publishedAt")
        }


def fetch(link: Link, known_headers: Collection[str]) -> Fetched:
    """Fetch the export: a ZIP if the dataset's stories are in a repeat group, and else the one table."""
    has_repeats = "PARENT_KEY" in known_headers
    signed_out = msg("ODK Central signs you out after a day. Give your password again.")
    with Connection(link.address, f"Bearer {link.token}", signed_out) as server:
        listed = {each["instanceId"] for each in server.json(f"{link.form}/submissions")}
        content = server.content(f"{link.form}/submissions.csv{'.zip?attachments=false' * has_repeats}")
    # The export is streamed, so one that fails on the way may end as if it were whole.
    if not _holds_all(_unzipped(content) if has_repeats else [content], listed):
        raise SafeCityError(
            sentences(CUT_SHORT, msg("If the form is encrypted, export it in Central and load that file."))
        )
    return Fetched(content, ".zip" if has_repeats else ".csv", frozenset(listed))


def _unzipped(content: bytes) -> list[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size("submissions.csv.zip", sum(each.file_size for each in archive.infolist()))
            return [archive.read(each) for each in archive.infolist()]
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise SafeCityError(CUT_SHORT) from None


def _holds_all(tables: list[bytes], submissions: set[str]) -> bool:
    cells = {cell for table in tables for cell in table.replace(b"\n", b",").split(b",")}
    ends_whole = all(table.endswith(b"\n") for table in tables if table)
    return ends_whole and b"not decrypted" not in cells and all(each.encode() in cells for each in submissions)
