"""One SQLite file of the workspace's format, plain or encrypted by SQLCipher."""

import hashlib
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from sqlcipher3 import dbapi2 as sqlite

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.workspace.storage import checksums
from safecity.workspace.storage.files import FileFault, Stamp, absence, stamp
from safecity.workspace.storage.format_2 import keep_her_categories
from safecity.workspace.storage.rows import CORPUS_NAME, Connection

T = TypeVar("T")
_OF_A_DATASET = "dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE"
_STEPS: tuple[tuple[str | Callable[[Connection], None], ...], ...] = (
    (
        "CREATE TABLE datasets (name TEXT PRIMARY KEY, size INTEGER, reports BLOB)",
        f"CREATE TABLE edits ({_OF_A_DATASET}, kind TEXT, key TEXT, value TEXT, PRIMARY KEY (dataset, kind, key))",
        f"""CREATE TABLE results ({_OF_A_DATASET},
            key TEXT, piece INTEGER, arrays BLOB, PRIMARY KEY (dataset, key, piece))""",
        f"INSERT INTO datasets (name) VALUES ('{CORPUS_NAME}')",
    ),
    (
        f"CREATE TABLE parts ({_OF_A_DATASET}, part TEXT, content BLOB, PRIMARY KEY (dataset, part))",
        "INSERT INTO parts SELECT name, 'revision', hex(randomblob(16)) FROM datasets WHERE reports IS NOT NULL",
        "CREATE TABLE models (model TEXT, file TEXT, stamp TEXT, content BLOB, PRIMARY KEY (model, file))",
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT)",
    ),
    (
        # What earlier updates replaced starts its 30 days now.
        """INSERT INTO parts SELECT dataset, 'undo until', date('now', 'localtime', '+30 days')
            FROM parts WHERE part = 'earlier'""",
        keep_her_categories,
    ),
)
"""What makes each format version from the one before. A new file takes every step."""
FORMAT_VERSION = len(_STEPS)
PAGE_BYTES = 4096
TOO_NEW = msg("This work was saved by a newer SafeCity Explorer. Update the app to open it.")


class TooNew(SafeCityError):
    """A file was written by a later version, and must be left as it is."""


@dataclass(frozen=True)
class Key:
    """A secret, and how many rounds of PBKDF2 SQLCipher stretches it by."""

    secret: str = field(repr=False)
    rounds: int

    @property
    def quoted(self) -> str:
        """The secret as SQL, since a pragma takes no parameters. Keyboards differ in how they compose accents."""
        return "'{}'".format(unicodedata.normalize("NFC", self.secret).replace("\0", "").replace("'", "''"))


def fingerprint(key: Key | None) -> str:
    """Name a random key without giving it away; "" for none. Never use it on a passphrase, which could be guessed."""
    return hashlib.sha256(f"fingerprint of {key.secret}".encode()).hexdigest()[:16] if key else ""


@contextmanager
def connected(path: Path, key: Key | None) -> Iterator[Connection]:
    """Open an SQLite file, and turn its failures into sentences."""
    try:
        with closing(sqlite.connect(path, timeout=60, isolation_level=None)) as connection:
            # SQLCipher would log a wrong passphrase to the console, in words that suggest damage.
            connection.execute("PRAGMA cipher_log_level = NONE")
            if key:
                connection.execute(f"PRAGMA key = {key.quoted}")
                connection.execute(f"PRAGMA kdf_iter = {key.rounds}")
            # Deleted rows are zeroed, and nothing spills into a temporary file.
            for pragma in ("secure_delete = ON", "foreign_keys = ON", "temp_store = MEMORY", "trusted_schema = OFF"):
                connection.execute(f"PRAGMA {pragma}")
            yield connection
    except sqlite.IntegrityError as error:
        raise SafeCityError(msg("This dataset has been deleted, so the change was not saved.")) from error
    except OSError as error:
        raise _unusable(path, error) from error
    except (sqlite.DatabaseError, UnicodeDecodeError) as error:
        # A page that fails its authentication comes as a plain SQLITE_ERROR, and damaged text with no code at all.
        if isinstance(error, sqlite.OperationalError) and getattr(error, "sqlite_errorcode", 1) != 1:
            raise _unusable(path, error) from error
        raise FileFault(path) from error


def _unusable(path: Path, error: Exception) -> SafeCityError:
    return SafeCityError(
        msg(
            "{file} cannot be used just now ({cause}). Check that its disk has room and can be written to. "
            "Nothing kept earlier has changed.",
            file=path,
            cause=error,
        )
    )


_damaged: dict[tuple[Path, str], Stamp] = {}
"""The files that failed a check, each with its key's fingerprint, and their stamps at that time."""


@dataclass(frozen=True)
class Database:
    """A file with the workspace's tables. One of an older format is brought up to date when it is first opened."""

    path: Path
    key: Key | None = None
    is_expected: Callable[[], bool] = field(default=lambda: False, compare=False, repr=False)
    """Whether the file has held work. If so, its absence is a fault, and it is never started afresh."""

    @property
    def is_new(self) -> bool:
        """Whether nothing has ever been written to it."""
        return not (self.path.exists() or self.is_expected())

    def read(self, reader: Callable[..., T], *arguments: Any) -> T | None:
        """Call `reader` with a connection, or give None if the file is new. Reading never creates it."""
        if self.is_new:
            return None
        with self.reading() as connection:
            return reader(connection, *arguments)

    def select(self, query: str, *values: Any) -> list[Any]:
        """Give a query's rows."""
        return self.read(lambda connection: list(connection.execute(query, values))) or []

    def reading(self) -> AbstractContextManager[Connection]:
        """Open the file for several queries that must see one state of it."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Open the file, owner-only if it is new, for one transaction. Other writers wait for it."""
        try:
            if self.is_new:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
        except OSError as error:
            raise _unusable(self.path, error) from error
        with (
            self._transaction("BEGIN IMMEDIATE") as connection,
            nullcontext() if self.key else checksums.kept_up(connection),
        ):
            yield connection

    def scrub(self) -> None:
        """Write the file anew, since SQLite can leave scraps of a row in pages that the row has moved out of."""
        with suppress(SafeCityError), connected(self.path, self.key) as connection:
            connection.execute("VACUUM")

    def pages_that_fit(self) -> int:
        """Count the pages that are whole and under the key. Even one shows that the key is right."""
        with suppress(FileFault), connected(self.path, self.key) as connection:
            failures = connection.execute("PRAGMA cipher_integrity_check").fetchall()
            return self.path.stat().st_size // PAGE_BYTES - len(failures)
        return 0

    def fault(self) -> FileFault | None:
        """Say what is known to be wrong with the file, without reading it."""
        if fault := absence(self.path):
            return fault if self.is_expected() else None
        return FileFault(self.path) if _damaged.get((self.path, fingerprint(self.key))) == stamp(self.path) else None

    def check(self, *, with_cache: bool = True) -> FileFault | None:
        """Read the whole file, and say what is wrong with it. A damaged one is then refused until it is replaced."""
        if not (self.fault() or absence(self.path) or self._is_whole(with_cache)):
            _damaged[self.path, fingerprint(self.key)] = stamp(self.path)
        return self.fault()

    def _is_whole(self, with_cache: bool) -> bool:
        with suppress(FileFault), connected(self.path, self.key) as connection, connection:
            connection.execute("BEGIN")
            for scope in [""] if with_cache else [f"('{table}')" for table in checksums.work_tables(connection)]:
                if connection.execute(f"PRAGMA integrity_check{scope}").fetchall() != [("ok",)]:
                    return False
            # Format 1 has no notes, and so no checksum.
            return bool(self.key) or format_of(connection) < 2 or checksums.holds(connection)
        return False

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        if fault := self.fault():
            raise fault
        try:
            with connected(self.path, self.key) as connection:
                if format_of(connection) < FORMAT_VERSION:
                    _upgrade(connection)
                with connection:
                    connection.execute(begin)
                    yield connection
        except (FileFault, ValueError):  # a damaged value may reach whatever parses it
            self.check()
            raise


@contextmanager
def temporary(key: Key, content: bytes = b"") -> Iterator[Database]:
    """Yield an encrypted file with some content, and remove it afterwards. SQLCipher works only on files."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "encrypted").write_bytes(content)
        yield Database(path, key)


def format_of(connection: Connection) -> int:
    """Read a file's format version, which is 0 for a new file. Raises `TooNew`."""
    if (version := int(connection.execute("PRAGMA user_version").fetchone()[0])) > FORMAT_VERSION:
        raise TooNew(TOO_NEW)
    return version


def _upgrade(connection: Connection) -> None:
    connection.execute("PRAGMA auto_vacuum = FULL")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for action in (action for step in _STEPS[format_of(connection) :] for action in step):
            if isinstance(action, str):
                connection.execute(action)
            else:
                action(connection)
        # The tables themselves have changed, so the next write works the checksum out afresh.
        connection.execute("DELETE FROM notes WHERE key = ?", (checksums.NOTE,))
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
