"""The Mac archive. No Mac runs it here, so these only read what macOS would."""

import hashlib
import os
import plistlib
import struct
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from macholib import mach_o
from macholib.MachO import MachO

from installed import built

ARM64 = 0x0100000C
MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    subprocess.run(["tar", "-xpf", built("Mac.tar.gz"), "-C", folder := tmp_path_factory.mktemp("mac")], check=True)
    (only,) = folder.iterdir()
    return only


def starts(path):
    with path.open("rb") as file:
        return file.read(4)


@pytest.fixture(scope="module")
def binaries(app):
    """Each program's and library's part for Apple silicon, or None."""
    files = {path: starts(path) for path in app.rglob("*") if path.is_file() and not path.is_symlink()}
    assert [path for path, start in files.items() if start == b"\x7fELF"] == []
    found = {
        path: next((part for part in MachO(path, True).headers if part.header.cputype == ARM64), None)
        for path, start in files.items()
        if start in MACH_O
    }
    assert {"python3.12", "libtorch_cpu.dylib"} <= {path.name for path in found}
    return found


def commands(part, kind):
    return [(fields, data) for load, fields, data in part.commands if load.cmd == kind]


def test_it_is_one_app_whose_links_and_permissions_are_whole(app):
    about = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    for program in (f"MacOS/{about['CFBundleExecutable']}", "Resources/bin/python3.12"):
        assert (app / "Contents" / program).stat().st_mode & 0o777 == 0o755
    for name in (about["CFBundleIconFile"], "TERMS.txt", "LICENCES.txt"):
        assert (app / "Contents/Resources" / name).stat().st_size
    paths = list(app.rglob("*"))
    links = [path for path in paths if path.is_symlink()]
    assert links and all(link.exists() and link.resolve().is_relative_to(app) for link in links)
    # A Mac's disk takes two names that differ in case for one.
    assert Counter(str(path).lower() for path in paths).most_common(1)[0][1] == 1


def test_every_binary_is_for_apple_silicon_and_macos_14(binaries):
    assert [path.name for path, part in binaries.items() if not part] == []
    needs = [each.minos >> 16 for part in binaries.values() for each, _ in commands(part, mach_o.LC_BUILD_VERSION)]
    assert max(needs) <= 14


def is_intact(path, part):
    """Apple silicon runs no code whose pages do not match the hashes in its signature."""
    content = path.read_bytes()[part.offset : part.offset + part.size]
    ((where, _),) = commands(part, mach_o.LC_CODE_SIGNATURE)
    directory = content[where.dataoff + struct.unpack_from(">I", content, where.dataoff + 16)[0] :]
    first, _, _, pages, end, size, kind, _, power = struct.unpack_from(">5I4B", directory, 16)
    code, digest = content[:end], hashlib.sha1 if kind == 1 else hashlib.sha256
    hashes = b"".join(digest(code[page << power : page + 1 << power]).digest()[:size] for page in range(pages))
    return pages > 0 and directory[first:].startswith(hashes)


def test_every_binarys_signature_is_intact(binaries):
    assert [path.name for path, part in binaries.items() if not is_intact(path, part)] == []


def test_every_library_that_is_linked_is_there_or_part_of_macos(app, binaries):
    names = {path.name for path in app.rglob("*")}
    linked = {
        data.rstrip(b"\0").decode() for part in binaries.values() for _, data in commands(part, mach_o.LC_LOAD_DYLIB)
    }
    own = {each for each in linked if not each.startswith(("/usr/lib/", "/System/"))}
    assert own and [each for each in own if not (each.startswith("@") and Path(each).name in names)] == []


def test_its_script_installs_then_opens_with_stand_ins_for_the_macs_programs(app, tmp_path):
    download, said = tmp_path / "Downloads" / app.name, tmp_path / "said.txt"
    programs = {
        download / "Contents/MacOS/start": (app / "Contents/MacOS/start").read_text(),
        download / "Contents/Resources/bin/python3.12": f'#!/bin/sh\necho "$0 $*" >> {said}',
        tmp_path / "ditto": '#!/bin/sh\ncp -a "$2" "$3"',
        **{tmp_path / name: "#!/bin/sh" for name in ("open", "osascript")},
    }
    for path, script in programs.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(script)
        path.chmod(0o755)
    (installed := tmp_path / "आशा Devi/Applications" / app.name).mkdir(parents=True)
    (installed / "left over").touch()
    for copy in (download, installed):
        variables = {"HOME": str(tmp_path / "आशा Devi"), "PATH": f"{tmp_path}:{os.defpath}"}
        subprocess.run([copy / "Contents/MacOS/start"], env=variables, check=True)
    stopping, *opening = said.read_text().splitlines()
    assert stopping.endswith(" stop")
    assert opening == [f"{installed}/Contents/Resources/bin/python3.12 -I -m safecity.desktop"] * 2
    assert [*installed.parent.iterdir(), *installed.iterdir()] == [installed, installed / "Contents"]
