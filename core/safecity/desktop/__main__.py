"""`python -m safecity.desktop`, which the icon runs. The installers add `stop` or `install`."""

import sys
from contextlib import suppress
from typing import NoReturn


def _give_up(error: ImportError) -> NoReturn:
    """Say that the launcher's own libraries are damaged. The log and the translations need those, so it has neither."""
    sentence = "The app could not start, so please install it again."
    # An installer that only wants the app stopped must not wait on a window.
    with suppress(Exception):
        if sys.argv[1:] != ["stop"]:
            from tkinter import Tk, messagebox

            Tk().withdraw()
            messagebox.showerror("SafeCity Explorer", sentence, detail=str(error))
    sys.exit(f"{sentence} ({error})")


if __name__ == "__main__":
    try:
        from safecity.desktop import launcher, running
    except ImportError as error:
        _give_up(error)
    match sys.argv[1:]:
        case []:
            sys.exit(not launcher.open_app())
        case ["stop"]:
            sys.exit(not running.stop())
        case ["install"]:
            sys.exit(not launcher.install_and_open())
        case _:
            sys.exit("Give nothing to open the app, or `stop`.")
