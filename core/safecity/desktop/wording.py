"""What the launcher says, and in which language."""

import ctypes
import locale
import os
import re
import subprocess
import sys
import unicodedata
from functools import cache

from safecity.messages import Language, Message, msg
from safecity.translations import offered

NAME = "SafeCity Explorer"
# Translators: this and the next few stand in a small window, under the app's name, before any browser is open.
STARTING = msg("Starting. The app will open in your browser.")
INSTALLING = msg("Installing. The app will then open in your browser.")
NOT_STARTED = msg("The app could not start, so please restart the computer or install the app again.")
NOT_INSTALLED = msg("The app could not be installed, so please check that the disk has 2 GB free.")
NO_FOLDER = msg("The app could not start, because it cannot write to this folder:")
NO_BROWSER = msg("The app is running, but no browser opened, so please type this address into one:")
# Translators: a button that opens a technical record of what went wrong.
SHOW_LOG = msg("Show the log")
CLOSE = msg("Close")


def say(message: Message) -> str:
    """Say a message in her language. On Linux, Tk can neither join letters nor write from the right."""
    words = _language()(message)
    needs_shaping = any(unicodedata.bidirectional(letter) in ("R", "AL", "NSM") for letter in words)
    return message if sys.platform == "linux" and needs_shaping else words


@cache
def _language() -> Language:
    return offered.language(offered.starting_code(system_languages()))


def system_languages() -> list[str]:
    """Give the languages that the system is set to, the preferred one first."""
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        listed = subprocess.run(["/usr/bin/defaults", "read", "-g", "AppleLanguages"], capture_output=True, text=True)
        return re.findall(r"[\w-]+", listed.stdout)
    setting = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return [each.partition(".")[0] for each in setting.split(":")]
