"""`safecity dashboard`."""

import os
import runpy
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from safecity.errors import SafeCityError
from safecity.hosting import FILE_VARIABLE, SHARED_VARIABLE, is_shared
from safecity.paths import app_root


def dashboard(
    file: Annotated[
        Path | None, typer.Argument(help="Reports to open; they stay in memory until you keep them.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="The model to start with: a name or folder, or a Hugging Face classifier's.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The port to listen on; by default the first free from 8501.")
    ] = None,
    address: Annotated[str | None, typer.Option(help="Listen here, not on loopback. Turns on shared mode.")] = None,
    host_name: Annotated[list[str] | None, typer.Option(help="A name that others reach this computer by.")] = None,
    shared: Annotated[bool, typer.Option("--shared", help="Keep nothing, and show no kept data.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """Start the app."""
    if shared or host_name:
        os.environ[SHARED_VARIABLE] = "1"
    if file and is_shared(address or "localhost"):
        raise SafeCityError("In shared mode everyone would see this file; upload it in your own browser instead.")
    if model and is_shared(address or "localhost"):
        raise SafeCityError("In shared mode only the shipped models are offered, and each person chooses her own.")
    if file and not file.is_file():
        raise SafeCityError(f"There is no file {file}.")
    if not host_name and address in ("0.0.0.0", "::"):
        raise SafeCityError("Say which name or address others will type in their browsers, with --host-name.")
    if file:
        os.environ[FILE_VARIABLE] = str(file.resolve())
    if model:
        _hand_over(model)

    options = [f"--server.port={port}"] if port else []
    options += [] if browser else ["--server.headless=true"]
    options += [f"--server.address={address}"] if address else []
    if address or host_name:
        names = ["localhost", "127.0.0.1", *(host_name or [str(address)])]
        options += [f"--server.allowedHosts={name}" for name in names]
    sys.argv = ["streamlit", "run", str(app_root() / "dashboard" / "Home.py"), *options]
    _preload(address)
    runpy.run_module("streamlit", run_name="__main__")


def _preload(address: str | None) -> None:
    """Streamlit is imported first, so that the server starts at once and no library is imported by two threads."""
    from safecity.workspace.preloading import preload

    import_module("streamlit.web.cli")
    preload(shared=is_shared(address or "localhost"))


def _hand_over(name: str) -> None:
    from safecity.cli.workspace import named_checkpoint
    from safecity.models.registry import load_checkpoint, model_folders
    from safecity.workspace.handover import HANDOVER

    load_checkpoint(checkpoint := named_checkpoint(name))
    # The app lists its own models itself, and shows a locked one only to a browser that has unlocked it.
    if name in model_folders() or not isinstance(checkpoint.folder, Path):
        HANDOVER.model_name = name
    else:
        HANDOVER.checkpoints = (checkpoint,)
