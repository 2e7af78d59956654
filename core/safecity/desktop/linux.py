"""Installing the unpacked archive for one user of Linux. Windows and macOS have their own means."""

import re
import shutil
from pathlib import Path

from platformdirs import user_data_path

from safecity.desktop import running
from safecity.desktop.wording import NAME


def install(payload: Path) -> Path:
    """Copy the payload in place of any earlier one, add the icon to the menu, and give the installed Python."""
    target = user_data_path() / "safecity-explorer"
    new, old = target.with_suffix(".new"), target.with_suffix(".old")
    try:
        shutil.rmtree(new, ignore_errors=True)
        shutil.copytree(payload, new, symlinks=True)
        if not running.stop():
            raise TimeoutError("The earlier version is still running.")
        if target.exists():
            shutil.rmtree(old, ignore_errors=True)
            target.rename(old)
        new.rename(target)
    finally:
        shutil.rmtree(new, ignore_errors=True)
    shutil.rmtree(old, ignore_errors=True)
    (menu := user_data_path() / "applications").mkdir(exist_ok=True)
    (menu / "safecity-explorer.desktop").write_text(_menu_entry(target), "utf-8")
    return target / "bin" / "python3.12"


def _menu_entry(folder: Path) -> str:
    """Desktop entries quote a program's path like a shell, and then double each backslash and per cent sign."""
    python = re.sub(r'["`$\\]', r"\\\g<0>", str(folder / "bin" / "python3.12")).replace("\\", r"\\").replace("%", "%%")
    return (
        f"[Desktop Entry]\nType=Application\nName={NAME}\nIcon={folder / 'icon.png'}\n"
        f'Exec="{python}" -I -m safecity.desktop\nTerminal=false\nCategories=Office;\n'
        "StartupWMClass=Safecity-explorer\n"
    )
