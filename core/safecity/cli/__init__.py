"""The `safecity` command. Each module holds related commands, and imports the library inside them to start fast."""

import atexit
import gc
import signal
import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from safecity.cli import (
    backups,
    bench,
    brief,
    collecting,
    convert,
    corpus,
    dashboard,
    explain,
    faithfulness,
    hotspots,
    inbox,
    keep,
    layers,
    learning_curve,
    models,
    reproduce,
    simulations,
    situations,
    streets,
    swaps,
    translations,
    workspace,
)
from safecity.errors import SafeCityError

app = typer.Typer(
    help="See patterns in survivors' stories of sexual harassment, and where a model misreads them.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's tracebacks can print local variables, which hold stories.
    pretty_exceptions_enable=False,
)

app.command()(dashboard.dashboard)
app.command()(keep.keep)
app.command()(backups.lock)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(collecting.form)
app.command()(collecting.refresh)
app.command()(inbox.inbox)
app.command()(convert.convert)
app.command()(convert.classify)
app.command()(explain.explain)
app.command()(faithfulness.faithfulness)
app.command()(swaps.swaps)
app.command()(brief.brief)
app.command()(translations.brief_language)
app.command()(simulations.attack_briefs)
app.command()(hotspots.hotspots)
app.command()(simulations.simulate)
app.command()(simulations.simulate_checks)
app.command()(simulations.simulate_slices)
app.command()(streets.streets)
app.command()(corpus.fetch)
app.command()(reproduce.reproduce)
app.command()(models.train)
app.command()(models.evaluate)
app.command()(layers.layers)
app.command()(situations.situations)
app.command()(learning_curve.learning_curve)
app.command()(translations.translations)
app.command()(bench.bench)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(version("safecity-explorer"))
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    context.call_on_close(workspace.back_up_opened)


def main() -> None:
    """Run the command, and end a user's mistake with one sentence."""
    # Looking for cycles among the libraries' objects, as they load and again at exit, took a fifth of a short command.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    # Redirected on Windows, these would take the system's code page, which has no Devanagari or Arabic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    # Ended like Ctrl-C, a command removes its half-written file of stories. One run under nohup stays as it is.
    for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    try:
        app()
    except SafeCityError as error:
        sys.exit(error.with_hint)
    except OSError as error:
        sys.exit(f"{error.filename or 'A file'} could not be used: {error.strerror or error}.")
