"""The two secrets of the lock. All the cryptography is SQLCipher's.

Kept work is encrypted under a random *recovery key*. The *passphrase* only opens a tiny second database that holds that
key, so a wrong passphrase never touches the kept work.
"""

import base64
import hashlib
import re
import secrets
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.workspace.storage.database import PAGE_BYTES, Key, connected, fingerprint, temporary
from safecity.workspace.storage.files import FileFault

PASSPHRASE_ROUNDS = 256_000
"""SQLCipher 4's default. It is part of the format: no file records it."""
SHORTEST_PASSPHRASE = 8
WRONG = msg("That passphrase is wrong. Try again, or type your recovery key instead.")
_KEY_BYTES = 20
_DATABASE_BYTES = 2 * PAGE_BYTES
_CHECKSUM_BYTES = 32
_FORMER = "former key:"
_LOOKALIKES = str.maketrans("018", "OIB")


class WrongPassphrase(SafeCityError):
    """What was typed does not open the lock."""


def check_passphrase(passphrase: str) -> None:
    """Raise `SafeCityError` for a new passphrase that is too short."""
    if len(passphrase.strip()) < SHORTEST_PASSPHRASE:
        raise SafeCityError(
            msg(
                "A passphrase needs at least {number} characters. Try four unrelated words.", number=SHORTEST_PASSPHRASE
            )
        )


def passphrase_key(passphrase: str) -> Key:
    """Give the key of a passphrase. Spaces around it do not count."""
    return Key(passphrase.strip(), PASSPHRASE_ROUNDS)


def new_recovery_key() -> Key:
    """Make a random key."""
    return _random_key(base64.b32encode(secrets.token_bytes(_KEY_BYTES)).decode())


def _random_key(secret: str) -> Key:
    # 160 random bits need no stretching, so opening the file costs no time.
    return Key(secret, 1)


def printed(key: Key) -> str:
    """Write a recovery key in groups of four."""
    return "-".join(re.findall("....", key.secret))


def as_recovery_key(typed: str) -> Key | None:
    """Read a recovery key however it is spaced or capitalised, with any script's digits; None if this cannot be one.

    >>> as_recovery_key("abcd-0123 " * 4).secret[:8], as_recovery_key("four unrelated words")
    ('ABCDOI23', None)
    >>> as_recovery_key("abcd-٢٣٤٥ abcd-२३४५ " * 2).secret[:16]
    'ABCD2345ABCD2345'
    """
    typed = re.sub(r"\d", lambda digit: str(int(digit[0])), typed)
    letters = re.sub(r"[\s-]", "", typed).upper().translate(_LOOKALIKES)
    return _random_key(letters) if re.fullmatch(r"[A-Z2-7]{32}", letters) else None


def new_key_file(key: Key, passphrase: str) -> bytes:
    """Give the file that holds a recovery key under a passphrase."""
    check_passphrase(passphrase)
    with temporary(passphrase_key(passphrase)) as file:
        with connected(file.path, file.key) as connection, connection:
            connection.execute("BEGIN")
            connection.execute("CREATE TABLE key (secret TEXT)")
            connection.execute("INSERT INTO key VALUES (?)", (key.secret,))
        return labelled(file.path.read_bytes(), key)


def labelled(key_file: bytes, key: Key) -> bytes:
    """End a key file with its key's fingerprint and a checksum, by which damage is told from a wrong passphrase."""
    content = key_file[:_DATABASE_BYTES] + fingerprint(key).encode()
    return content + hashlib.sha256(content).digest()


def fingerprint_in(key_file: bytes) -> str:
    """Give the fingerprint of a key file's key; "" if the file is damaged, or has no label."""
    content, checksum = key_file[:-_CHECKSUM_BYTES], key_file[-_CHECKSUM_BYTES:]
    return content[_DATABASE_BYTES:].decode() if hashlib.sha256(content).digest() == checksum else ""


def may_be_unlabelled(key_file: bytes) -> bool:
    """Tell whether this could be a key file of format 2, which gets its label when it is next opened."""
    return len(key_file) == _DATABASE_BYTES < len(zlib.compress(key_file))  # what is encrypted does not compress


def content_of(path: Path) -> bytes:
    """Read a key file; nothing if there is none."""
    return path.read_bytes() if path.exists() else b""


def open_key_file(key_file: bytes, passphrase: str) -> Key | None:
    """Give the recovery key, or None if the passphrase does not open the file."""
    if key_file and passphrase.strip():
        with (
            suppress(FileFault),
            temporary(passphrase_key(passphrase), key_file[:_DATABASE_BYTES]) as file,
            connected(file.path, file.key) as connection,
        ):
            return _random_key(connection.execute("SELECT secret FROM key").fetchone()[0])
    return None


def opens_a_part(key_file: bytes, passphrase: str) -> bool:
    """Tell whether the passphrase fits one of the file's two pages, which shows that it is right."""
    with temporary(passphrase_key(passphrase), key_file[:_DATABASE_BYTES]) as file:
        return bool(passphrase.strip()) and file.pages_that_fit() > 0


def former_note(key: Key) -> dict[str, str]:
    """Give the note by which the store remembers a key that it had, to open a backup on a stick that was away."""
    return {_FORMER + fingerprint(key): key.secret}


def former_keys(notes: Mapping[str, str]) -> list[Key]:
    """Read the keys in such notes."""
    return [_random_key(secret) for name, secret in notes.items() if name.startswith(_FORMER)]
