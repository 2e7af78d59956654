"""Install SafeCity Explorer into .venv. Run it with `python install.py`, or with `--dev` for the test tools too.

It needs only the standard library, and an old Python can read it, so that it can tell that Python what it needs.
"""

from __future__ import annotations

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
    problem = obstacle(sys.version_info[:2], platform.system(), platform.machine(), platform.mac_ver()[0])
    if problem:
        sys.exit(f"{SUPPORTED}, but {problem}.")
    print(f"{SUPPORTED}, as here. Installing takes a few minutes, once.")
    require("1 of 3, making .venv", sys.executable, "-m", "venv", str(VENV))
    pip = (str(VENV / ("Scripts" if sys.platform == "win32" else "bin") / "python"), "-m", "pip", "install")
    # On Linux the usual torch brings gigabytes of CUDA, so the build for processors is tried first.
    small = ("--retries", "0", "--timeout", "15", "--no-deps", "--index-url", "https://download.pytorch.org/whl/cpu")
    if sys.platform != "linux" or not run("2 of 3, torch", *pip, *small, TORCH)[0]:
        require("2 of 3, torch from the usual source", *pip, TORCH)
    require("3 of 3, the app", *pip, "--editable", ".[dev]" if "--dev" in sys.argv else ".")


if __name__ == "__main__":
    main()
