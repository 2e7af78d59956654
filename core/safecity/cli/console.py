"""Results go to standard output or a file; progress and notes go to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer
from rich.console import Console
from rich.progress import Progress as Bar

from safecity.errors import SafeCityError
from safecity.paths import atomic_write
from safecity.progress import Progress

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of standard output.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ModelName = Annotated[str, typer.Option("--model", help="A model's name or folder, or a Hugging Face classifier's.")]


def note(message: str) -> None:
    """Write a line to standard error."""
    typer.echo(message, err=True)


def printable(line: str) -> str:
    """Take out of a file's or a server's words whatever a terminal would obey as a control code."""
    return "".join(filter(str.isprintable, line))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Show a bar on a terminal, and yield the function that moves it."""
    console = Console(stderr=True)
    with Bar(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """Open standard output for UTF-8 text, or a file that appears whole or not at all."""
    if path is None:
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
        yield sys.stdout
        return
    # Excel takes a CSV file for UTF-8 only when it starts with a byte-order mark.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    with atomic_write(path) as scratch, scratch.open("w", encoding=encoding, newline="") as file:
        yield file


def write_output(path: Path, content: bytes) -> None:
    """Write a file, whole or not at all."""
    with atomic_write(path) as scratch:
        scratch.write_bytes(content)


def read_input() -> str:
    """Return standard input as UTF-8 text, whatever the system's code page."""
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeError:
        raise SafeCityError("Standard input is not UTF-8 text; save it as UTF-8, or give it as the argument.") from None
