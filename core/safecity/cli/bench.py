"""`safecity bench`."""

import os
import platform
from enum import StrEnum
from importlib import import_module
from typing import Annotated

import typer

from safecity.cli.console import Output, note, open_output
from safecity.errors import SafeCityError


class Benchmark(StrEnum):
    """What `safecity bench` can measure."""

    LIME = "lime"
    LONG_LIME = "long-lime"
    SCORING = "scoring"
    COLD = "cold"
    APP = "app"
    GROWTH = "growth"
    STREAMING = "streaming"
    UPDATE = "update"
    STREETS = "streets"
    LABELS = "labels"


def bench(
    part: Annotated[list[Benchmark] | None, typer.Argument(help="What to measure; all by default.")] = None,
    stories: Annotated[int, typer.Option(min=1, help="Short stories to explain.")] = 8,
    long_stories: Annotated[int, typer.Option(min=1, help="Long stories to explain.")] = 1,
    output: Output = None,
) -> None:
    """Measure speed, memory and the finding of wrong labels beside a peer. Needs the corpus and an idle machine."""
    measures: dict[Benchmark, tuple[str, str, *tuple[int, ...]]] = {
        Benchmark.LIME: ("explaining", "measure_short", stories),
        Benchmark.LONG_LIME: ("explaining", "measure_long", long_stories),
        Benchmark.SCORING: ("scoring", "measure"),
        Benchmark.COLD: ("starting", "measure"),
        Benchmark.APP: ("app", "measure"),
        Benchmark.GROWTH: ("growth", "measure_analysis"),
        Benchmark.STREAMING: ("growth", "measure_streaming"),
        Benchmark.UPDATE: ("updating", "measure"),
        Benchmark.STREETS: ("streets", "measure"),
        Benchmark.LABELS: ("labels", "measure"),
    }
    chosen = [measures[each] for each in part or Benchmark]
    try:
        modules = {name: import_module(f"safecity.research.bench.{name}") for name, *_ in chosen}
    except ModuleNotFoundError as error:
        raise SafeCityError(f'Measuring needs {error.name}; run pip install ".[bench]" in the project.') from error
    note(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with open_output(output) as stream:
        print("| measure | ours | peer | comparison |\n|---|---|---|---|", file=stream)
        for module, function, *arguments in chosen:
            for row in getattr(modules[module], function)(*arguments):
                print(f"| {' | '.join(row)} |", file=stream, flush=True)
