"""Build the installers into dist/. `make installers` runs this with the tools that it needs."""

import argparse
import io
import plistlib
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from payload import HERE, ROOT, SYSTEMS, WORK, assemble, uv
from PIL import Image
from resvg_py import svg_to_bytes

NAME, DIST = "SafeCity Explorer", ROOT / "dist"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
LARGEST_BYTES = 500_000_000


def windows(wheel: Path, stage: Path) -> Path:
    """Make one program that installs the app."""
    assemble(SYSTEMS["windows"], wheel, stage)
    _save_icon(stage / "icon.png", stage / "icon.ico")
    target = DIST / f"SafeCity-Explorer-{VERSION}-Windows.exe"
    given = {"VERSION": VERSION, "PAYLOAD": stage, "OUTPUT": target}
    definitions = [f"-D{name}={value}" for name, value in given.items()]
    subprocess.run(["makensis", "-V2", "-WX", *definitions, HERE / "windows.nsi"], check=True)
    if target.stat().st_size > LARGEST_BYTES:
        sys.exit(f"{target.name} is over {LARGEST_BYTES:,} bytes.")
    return target


def mac(wheel: Path, stage: Path) -> Path:
    """Make an archive of one app, which copies itself to her Applications folder."""
    contents = stage / f"{NAME}.app" / "Contents"
    assemble(SYSTEMS["mac"], wheel, contents / "Resources")
    _save_icon(contents / "Resources" / "icon.png", contents / "Resources" / "icon.icns")
    (contents / "MacOS").mkdir()
    shutil.copy(HERE / "mac.sh", contents / "MacOS" / "start")
    about = {
        "CFBundleName": NAME,
        "CFBundleIdentifier": "local.safecity-explorer",
        "CFBundleShortVersionString": VERSION,
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "start",
        "CFBundleIconFile": "icon.icns",
        "LSMinimumSystemVersion": "14.0",
        # Without this, macOS takes an app that starts from a script for an Intel one, and asks for Rosetta.
        "LSArchitecturePriority": ["arm64"],
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(about))
    return _archive(contents.parent, "Mac")


def linux(wheel: Path, stage: Path) -> Path:
    """Make an archive of a folder that shows one program, which installs the app."""
    folder = stage / NAME
    assemble(SYSTEMS["linux"], wheel, folder / ".app")
    _save_icon(folder / ".app" / "icon.png")
    subprocess.run(["gcc", "-static", "-Os", "-s", HERE / "linux.c", "-o", folder / f"Install {NAME}"], check=True)
    return _archive(folder, "Linux")


def _save_icon(*targets: Path) -> None:
    drawn = svg_to_bytes(svg_path=str(ROOT / "assets" / "icon.svg"), width=256, skip_system_fonts=True)
    for target in targets:
        Image.open(io.BytesIO(drawn)).save(target)


def _archive(folder: Path, system: str) -> Path:
    target = DIST / f"SafeCity-Explorer-{VERSION}-{system}.tar.gz"
    tidy = ("--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mode=u+rw,go=u-w", "--hard-dereference")
    subprocess.run(["tar", *tidy, "-czf", target, "-C", folder.parent, folder.name], check=True)
    return target


def main() -> None:
    """Build those that are named, or all three."""
    builders = {"windows": windows, "mac": mac, "linux": linux}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(builders))
    asked = parser.parse_args()
    DIST.mkdir(exist_ok=True)
    uv("build", "--wheel", "--clear", "--out-dir", WORK / "wheel", ROOT)
    for name in asked.only or builders:
        shutil.rmtree(stage := WORK / name, ignore_errors=True)
        made = builders[name](next(WORK.glob("wheel/*.whl")), stage)
        print(f"{made.relative_to(ROOT)}: {made.stat().st_size / 1e6:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
