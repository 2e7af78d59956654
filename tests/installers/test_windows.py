"""The Windows installer, under Wine in a fresh prefix, for a user whose name has Devanagari and a space."""

import re
import socket
import subprocess
from pathlib import Path

import pytest

import installed
from installed import answers, built, until
from safecity.desktop.server import USUAL_PORT
from safecity.paths import app_root

INSTALLER, USER = built("Windows.exe"), "आशा Devi"
START_MENU = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\SafeCityExplorer"
PART_OF_WINDOWS = """
advapi32 bcrypt bcryptprimitives cabinet combase comctl32 comdlg32 crypt32 d3d11 d3dcompiler_47 dbghelp dxgi gdi32
imagehlp imm32 iphlpapi kernel32 msi msvcrt ncrypt netapi32 ntdll ole32 oleaut32 pdh powrprof propsys psapi rpcrt4
secur32 setupapi shell32 shlwapi user32 userenv uxtheme version webservices winhttp wininet winmm wintrust ws2_32
wsock32
"""
# Wine's stand-ins for Microsoft's runtime give way to the installer's copies. The rest is what Wine 8 lacks.
FOR_WINE = {
    "WINEDLLOVERRIDES": "ucrtbase,msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait,vcruntime140,vcruntime140_1,"
    "vcomp140=n,b;_wmi.pyd,mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",
    "KMP_AFFINITY": "disabled",
    "WINEDEBUG": "-all",
}


@pytest.fixture
def wine(desktop):
    """Runs a program to its end in a new Windows."""
    desktop.variables |= FOR_WINE | {"USER": USER, "WINEPREFIX": str(desktop.folder / "wine")}
    desktop.variables["PATH"] += ":/usr/bin:/bin"

    def run(*command):
        with (desktop.folder / "said.txt").open("w+") as said:
            subprocess.run(["wine", *command], env=desktop.variables, stdout=said, stderr=said, check=True)
        return (desktop.folder / "said.txt").read_text(errors="replace")

    run("winecfg", "-v", "win10")
    library = desktop.folder / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    source = Path(__file__).with_name("process_prng.c")
    subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", source, "-o", library, "-ladvapi32"], check=True)
    return run


def test_install_work_quit_upgrade_and_uninstall(desktop, wine, page):
    profile = desktop.folder / "wine/drive_c/users" / USER
    program, work = profile / "AppData/Local/Programs/SafeCity", profile / "AppData/Local/safecity"
    icon = ("wine", "start", rf"C:\users\{USER}\Desktop\SafeCity Explorer.lnk")
    wine(INSTALLER, "/S")
    shortcuts = [profile / folder / "SafeCity Explorer.lnk" for folder in ("Desktop", START_MENU)]
    assert all(map(Path.exists, shortcuts))
    assert "for\nresearch only" in (program / "app/TERMS.txt").read_text()

    with socket.create_server(("127.0.0.1", USUAL_PORT)):
        opened = desktop.click(*icon)
        until(desktop.windows)
        address = opened()
    assert not address.endswith(f":{USUAL_PORT}")
    assert desktop.click(*icon)() == address
    until(lambda: not desktop.windows("."))
    installed.do_a_weeks_work(page, address, desktop.folder)
    installed.see_every_page(page)
    installed.quit_the_app(page)
    until(lambda: not answers(address))

    # An earlier version has a file that this one lacks, and is still running.
    (left_over := program / "app/Lib/site-packages/left_over.py").touch()
    wine("reg", "add", LISTING, "/v", "DisplayVersion", "/d", "0.0.1", "/f")
    address = desktop.click(*icon)()
    wine(INSTALLER, "/S")
    assert not answers(address)
    assert not left_over.exists()
    assert "0.0.1" not in wine("reg", "query", LISTING)
    assert sorted(path.name for path in program.iterdir()) == ["Uninstall.exe", "app"]
    # The shortcut goes by the folder's short name. This is how the installer's last page starts the app.
    by_long_name = rf"C:\users\{USER}\AppData\Local\Programs\SafeCity\app\pythonw.exe"
    address = desktop.click("wine", "start", by_long_name, "-I", "-m", "safecity.desktop")()
    installed.find_the_dataset(page, address)
    installed.explain_a_story(page)

    wine(program / "Uninstall.exe", "/S")
    until(lambda: not any(map(Path.exists, [program, *shortcuts])))
    assert not answers(address)
    assert (work / "locked.sqlite").exists()
    assert installed.holds_no_story(work / "launcher/log.txt")


def test_what_wine_would_forgive():
    """Wine has no limit on a path's length, and a C++ runtime of its own."""
    payload = app_root() / "build/installers/windows"
    folder = rf"C:\Users\{'x' * 40}\AppData\Local\Programs\SafeCity\app"
    compiled = len(r"\__pycache__\.cpython-312c.123456789012345")
    assert max(len(f"{folder}{path.relative_to(payload)}") for path in payload.rglob("*")) + compiled < 260

    libraries = [path for path in payload.rglob("*") if path.suffix in (".dll", ".pyd")]
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", *libraries], text=True)
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)", listing)}
    missing = {name.rpartition(".")[0] for name in needed - {path.name.lower() for path in libraries}}
    assert "msvcp140.dll" in needed
    assert {name for name in missing if not name.startswith("api-ms-win-")} <= set(PART_OF_WINDOWS.split())
