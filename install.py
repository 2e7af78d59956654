"""Install SafeCity Explorer into .venv. Run it with `python install.py`, or with `--dev` for the test tools too.

It needs only the standard library, and an old Python can read it, so that it can tell that Python what it needs.
"""

from __future__ import annotations

import ctypes
import hashlib
import platform
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
OLDEST_PYTHON, NEWEST_PYTHON, OLDEST_MACOS = (3, 11), (3, 14), 14
TORCH = "torch==2.13.0"
SUPPORTED = (
    "SafeCity Explorer needs Python 3.11 to 3.14 on 64-bit Linux, on Windows with an Intel or AMD processor, or on a "
    "Mac with Apple silicon and macOS 14 or later"
)
# Windows refuses a path of over 259 characters, and torch's longest takes 186 of them inside the environment.
LONGEST_VENV = 259 - len("/Lib/site-packages/") - 167
_PIP_STEP = re.compile(r"(Collecting|Downloading|Installing) ([\w.]+)")


def obstacle(python: tuple[int, int], system: str, machine: str, macos: str) -> str:
    """Say what keeps torch or ONNX Runtime from installing on a computer; "" if nothing does."""
    if not OLDEST_PYTHON <= python <= NEWEST_PYTHON:
        return f"this is Python {python[0]}.{python[1]}"
    if system == "Darwin":
        if machine != "arm64":
            return "this Python is for Intel Macs"
        return f"this is macOS {macos}" if int(macos.split(".")[0]) < OLDEST_MACOS else ""
    if (system, machine) in (("Linux", "x86_64"), ("Linux", "aarch64"), ("Windows", "AMD64")):
        return ""
    return f"this is {system} on {machine}"


def windows_venv(usual: Path, profile: Path) -> Path:
    """Give the environment's folder. If the usual one is too deep, give a short one that its `activate` leads to."""
    if len(str(usual)) <= LONGEST_VENV:
        return usual
    short = f".safecity-venv-{hashlib.sha256(bytes(usual)).hexdigest()[:6]}"
    (scripts := usual / "Scripts").mkdir(parents=True, exist_ok=True)
    # Naming the profile by its variable keeps these files in ASCII, whatever her name.
    (scripts / "activate.bat").write_text(f'@call "%USERPROFILE%\\{short}\\Scripts\\activate.bat"\n', "ascii")
    (scripts / "Activate.ps1").write_text(f'& "$env:USERPROFILE\\{short}\\Scripts\\Activate.ps1"\n', "ascii")
    print(f"This folder's path is too long for Windows, so the environment goes in {profile / short}.")
    return profile / short


def add_cpp_runtime(venv: Path, *pip: str) -> None:
    """Give the environment Microsoft's C++ runtime if Windows lacks it. torch and ONNX Runtime need it."""
    try:
        for name in ("msvcp140.dll", "msvcp140_1.dll", "msvcp140_atomic_wait.dll"):
            ctypes.CDLL(name)
    except OSError:
        require("Microsoft's C++ runtime", *pip, "msvc-runtime")
        # The package puts it at the top of the environment, where Python does not look unless told.
        hook = "import os, sys; os.add_dll_directory(sys.prefix)\n"
        (venv / "Lib" / "site-packages" / "cpp_runtime.pth").write_text(hook, "ascii")


def run(title: str, *command: str) -> tuple[bool, str]:
    """Run a step with one line of progress in place of its output. Give whether it worked, and that output."""
    began, said, is_watched = time.monotonic(), [], sys.stdout.isatty()
    print(title, end="" if is_watched else "\n", flush=True)
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as process:
        for line in process.stdout or ():
            said.append(line)
            step = _PIP_STEP.search(line)
            if step and is_watched:
                doing = "putting it all in place, which takes a minute" if step[1] == "Installing" else step[2]
                print(f"\r{f'{title}: {doing}':<78}", end="", flush=True)
    if is_watched:
        print(f"\r{f'{title}: {time.monotonic() - began:.0f} s':<78}")
    return process.returncode == 0, "".join(said)


def require(title: str, *command: str) -> None:
    """Run a step, and if it fails, stop with the end of its output."""
    worked, said = run(title, *command)
    if not worked:
        sys.exit("\n".join([*said.splitlines()[-12:], "", "The installation stopped. Running it again is safe."]))


def main() -> None:
    """Check the computer, and then install."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    problem = obstacle(sys.version_info[:2], platform.system(), platform.machine(), platform.mac_ver()[0])
    if problem:
        sys.exit(f"{SUPPORTED}, but {problem}.")
    print(f"{SUPPORTED}, as here. Installing takes a few minutes, once.")
    is_windows = sys.platform == "win32"
    venv = windows_venv(VENV, Path.home()) if is_windows else VENV
    require("1 of 3, making .venv", sys.executable, "-m", "venv", str(venv))
    pip = (str(venv / ("Scripts" if is_windows else "bin") / "python"), "-m", "pip", "install")
    if is_windows:
        add_cpp_runtime(venv, *pip)
    # On Linux the usual torch brings gigabytes of CUDA, so the build for processors is tried first.
    small = ("--retries", "0", "--timeout", "15", "--no-deps", "--index-url", "https://download.pytorch.org/whl/cpu")
    if sys.platform != "linux" or not run("2 of 3, torch", *pip, *small, TORCH)[0]:
        require("2 of 3, torch from the usual source", *pip, TORCH)
    require("3 of 3, the app", *pip, "--editable", ".[dev]" if "--dev" in sys.argv else ".")


if __name__ == "__main__":
    main()
