"""Pieces of work on a data folder and a stick, and a process that is killed in the middle of one."""

import os
import resource
import signal
import sys

from sqlcipher3 import dbapi2

from backed_up import erase_secret, reopened
from kept_work import PASSPHRASE
from safecity.workspace.storage import keys, restoring
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.store import Workspace

NEW = "a new passphrase"


def back_up(stick):
    store = reopened()
    return lambda: tending.back_up(store.lock)


def erase(stick):
    store = reopened()
    return lambda: erase_secret(store)


def go_back(stick):
    store = reopened()
    return lambda: restoring.restore(store.lock, archives.in_folder(stick)[-1])


def mend(stick):
    return lambda: restoring.restore(Workspace().lock, None, PASSPHRASE)


def move_in(stick):
    return lambda: restoring.restore(Workspace().lock, archives.in_folder(stick)[0], PASSPHRASE)


def change_key(stick):
    return lambda: Workspace().lock.change_passphrase(PASSPHRASE, NEW)


def die_at(step, root):
    """Be killed before the nth SQL statement or use of a file at which the lasting files are in a new state."""
    seen, busy = [], []

    def look(*_):
        if not busy:
            busy.append(True)
            paths = [path for path in root.rglob("*") if archives.SCRATCH not in str(path) and path.is_file()]
            state = {(path, path.stat().st_size and path.stat().st_mtime_ns) for path in paths}
            seen.extend([state] * (state not in seen))
            if len(seen) > step:
                os.kill(os.getpid(), signal.SIGKILL)
            busy.clear()

    def traced(*arguments, connect=dbapi2.connect, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda sql: look() if sql.startswith(("COMMIT", "VACUUM", "PRAGMA re")) else None)
        return connection

    dbapi2.connect = traced
    sys.addaudithook(lambda event, _: look() if event in ("os.rename", "os.remove", "shutil.copyfile") else None)


def work_until_killed(name, root, step):
    keys.PASSPHRASE_ROUNDS, os.environ["SAFECITY_HOME"] = 2, str(root / "home")
    if name == "inside the change of key":
        # No Python runs there, so the system is left to kill it when a file has grown to a size.
        work, limit = change_key(None), (step + 1) * 1_300_000
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    else:
        work = globals()[name](root / "stick" / folders.SUBFOLDER)
        die_at(step, root)
    work()
