"""Results go to standard output or a file; progress and notes go to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer
from rich.console import Console
from rich.progress import Progress as Bar

from safecity.paths import atomic_write
from safecity.progress import Progress

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of standard output.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ModelName = Annotated[str, typer.Option("--model", help="A model's name, or a checkpoint folder.")]


def note(message: str) -> None:
    typer.echo(message, err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """UTF-8 text to standard output, or to a file that appears whole or not at all."""
    if path is None:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        yield sys.stdout
        return
    with atomic_write(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        yield file
