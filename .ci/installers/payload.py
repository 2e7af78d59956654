"""What every installer holds: a Python for its system, the pinned packages, the app, and their licences."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "installers"
_USED_PROGRAMS = ("python", "python3.12", "torch_shm_manager")
_UNUSED_BESIDE_PYTHON = """
    info include libs man share Scripts Tools Library etc ssl **/*.pdb **/*.lib **/*.a **/__pycache__
    lib/cmake lib/pkgconfig lib/python3.1 lib/python3.12/config-* lib/libprotoc* lib/*.bak **/lib-dynload/readline*
    tcl/cmake tcl/pkgconfig tcl/nmake tcl/tdbc* tcl/*.sh
"""
# The last two would make paths too long for Windows. LICENCES.txt has torch's texts.
_UNUSED_PACKAGE_FILES = """
    bin etc share .lock */include torch/bin/protoc* pydeck/nbextension
    networkx/**/tests pandas/tests pyarrow/tests scipy/**/tests sklearn/**/tests sympy/**/tests
    streamlit/.agents torch-*.dist-info/licenses
"""
_LICENCE_NAMES = ("licen", "copying", "notice", "thirdparty")


@dataclass(frozen=True)
class System:
    """A kind of computer, as conda-forge and uv name it, and where its Python keeps packages."""

    conda: str
    uv: str
    packages: str = "lib/python3.12/site-packages"


SYSTEMS = {
    "windows": System("win-64", "x86_64-pc-windows-msvc", "Lib/site-packages"),
    "mac": System("osx-arm64", "aarch64-apple-darwin"),
    "linux": System("linux-64", "x86_64-manylinux_2_28"),
}


def uv(*arguments: str | Path) -> None:
    """Run uv. torch needs macOS 14, and uv would look for wheels of an older one."""
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, env=variables)


def assemble(system: System, wheel: Path, folder: Path) -> None:
    """Make the payload in a new folder."""
    shutil.copytree(_runtime(system), folder, symlinks=True, copy_function=os.link)
    _add_packages(system, folder, wheel)
    # The first holds a path of the computer that built it.
    _remove(folder / system.packages, "safecity_explorer-*/direct_url.json", "bin", ".lock")
    shutil.copy(HERE / "TERMS.txt", folder)


def _runtime(system: System) -> Path:
    """Give everything but the app. It is made again only when the pins or this file change."""
    recipe = b"".join((HERE / name).read_bytes() for name in ("conda.toml", "pypi.txt", "payload.py"))
    finished = WORK / f"runtime-{system.conda}-{hashlib.sha256(recipe).hexdigest()[:8]}"
    if finished.exists():
        return finished
    _remove(WORK, f"runtime-{system.conda}-*")
    folder, licences = WORK / f"runtime-{system.conda}-unfinished", {}
    for package in asyncio.run(_fetch(system)):
        # Unpacked, not installed: conda would write this computer's paths into programs, and spoil their signatures.
        subprocess.run(["cp", "--archive", "--link", "--force", "--no-target-directory", package, folder], check=True)
        licences |= _licences(package / "info", f"{package.name}/")
    _add_packages(system, folder, "--requirements", HERE / "pypi.txt")
    licences |= _licences(folder / system.packages)
    text = "".join(f"{'=' * 79}\n{name}\n{'=' * 79}\n{words}\n\n" for name, words in sorted(licences.items()))
    (folder / "LICENCES.txt").write_text(text, "utf-8-sig")
    if system.conda == "win-64":
        # Laid out like python.org's, Python finds these without an activated environment.
        for library in folder.glob("Library/bin/*.dll"):
            library.replace(folder / library.name)
        (folder / "Library" / "lib").rename(folder / "tcl")
    programs = [f"bin/{path.name}" for path in folder.glob("bin/*") if path.name not in _USED_PROGRAMS]
    _remove(folder, *_UNUSED_BESIDE_PYTHON.split(), *programs)
    _remove(folder / system.packages, *_UNUSED_PACKAGE_FILES.split())
    for link in [path for path in folder.rglob("*") if path.is_symlink() and not path.exists()]:
        link.unlink()
    return folder.rename(finished)


async def _fetch(system: System) -> list[Path]:
    pins = tomllib.loads((HERE / "conda.toml").read_text("utf-8"))[system.conda]
    gateway, folders = Gateway(), []
    for pin in pins:
        folders.append(folder := WORK / "conda" / system.conda / pin.replace(" ", "-"))
        if not folder.exists():
            records = await gateway.query(
                ["conda-forge"], [system.conda], [pin.replace(" ", " ==", 1)], recursive=False
            )
            if not (record := next((each for found in records for each in found), None)):
                sys.exit(f"conda-forge has no {pin} for {system.conda}.")
            await download_and_extract(
                Client(), record.url, unfinished := folder.with_name("unfinished"), record.sha256
            )
            unfinished.rename(folder)
    return folders


def _add_packages(system: System, folder: Path, *what: str | Path) -> None:
    options = ("--no-deps", "--python-version", "3.12", "--python-platform", system.uv)
    uv("pip", "install", *options, "--target", folder / system.packages, *what)


def _licences(folder: Path, prefix: str = "") -> dict[str, str]:
    """Give each licence's text by its file. A package that ships none names its licence in its metadata."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    texts = {}
    for name, path in files.items():
        if name.endswith(".dist-info/METADATA"):
            lines = path.read_text("utf-8").partition("\n\n")[0].splitlines()
            texts[name] = "\n".join(line for line in lines if line.startswith(("Name", "License", "Classifier: Lic")))
        elif any(word in name.lower() for word in _LICENCE_NAMES) and path.suffix not in (".py", ".pyc", ".pyi"):
            texts[prefix + name] = path.read_text("utf-8", errors="replace")
    return texts


def _remove(folder: Path, *patterns: str) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_symlink() or path.is_file():
                path.unlink()
            else:
                shutil.rmtree(path, ignore_errors=True)
