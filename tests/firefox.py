"""Printing in Firefox, which needs no driver: a page presses the app's print button, and the printer is a PDF file."""

import json
import os
import re
import shutil
import subprocess
from typing import NamedTuple

from installed import until
from safecity.paths import asset

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
IS_HERE = bool(PROGRAM and shutil.which("pdftotext"))
_PRINTER = "print.printer_Mozilla_Save_to_PDF"
_PRINTING = {
    "print.always_print_silent": True,
    "print_printer": "Mozilla Save to PDF",
    f"{_PRINTER}.print_to_file": True,
}
# Firefox calls its makers when it starts. With these it can find no host, by any way.
_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.connectivity-service.enabled": False,
}
_PAGE = """<meta charset="utf-8"><button></button><script type="module">
{button_script}
draw({{ data: {data}, parentElement: document.body }});
document.querySelector("button").click();
</script>"""


class Sheet(NamedTuple):
    size: tuple[float, float]
    """In points."""
    text: str


def print_from_button(html, folder):
    """Give the sheets that come out of the printer."""
    profile, page, pdf = folder / "profile", folder / "page.html", folder / "printed.pdf"
    profile.mkdir()
    settings = _PRINTING | _OFFLINE | {f"{_PRINTER}.print_to_filename": str(pdf)}
    (profile / "user.js").write_text("".join(f"user_pref({json.dumps(each)[1:-1]});\n" for each in settings.items()))
    script = asset("widgets/print.js").read_text("utf-8").replace("export default", "const draw =")
    data = json.dumps({"label": "Print", "html": html}).replace("<", r"\u003c")
    page.write_text(_PAGE.format(button_script=script, data=data), "utf-8")

    # The second variable makes Firefox stop rather than connect to another computer.
    variables = os.environ | {"HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    command = [PROGRAM, "--headless", "--offline", "--no-remote", "--profile", profile, page.as_uri()]
    with subprocess.Popen(command, env=variables) as process:
        try:
            until(lambda: process.poll() is not None or (pdf.exists() and b"%%EOF" in pdf.read_bytes()[-10:]))
        finally:
            process.kill()
    sheets = subprocess.check_output(["pdftotext", "-bbox", pdf, "-"], encoding="utf-8")
    return [
        Sheet((float(width), float(height)), " ".join(re.findall(">(.*)</word>", words)))
        for width, height, words in re.findall(r'<page width="(.*?)" height="(.*?)">(.*?)</page>', sheets, re.DOTALL)
    ]
