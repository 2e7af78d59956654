"""`python -m safecity.desktop`, which the icon runs. The installers add `stop` or `install`."""

import sys

from safecity.desktop import launcher, running

if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            sys.exit(not launcher.open_app())
        case ["stop"]:
            sys.exit(not running.stop())
        case ["install"]:
            sys.exit(not launcher.install_and_open())
        case _:
            sys.exit("Give nothing to open the app, or `stop`.")
