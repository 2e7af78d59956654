"""How time and memory grow with the number of reports. Each size runs in a process of its own."""

import multiprocessing
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from safecity.corpus.sample import load_sample
from safecity.reports import columns as col
from safecity.research.bench.timing import Row, timed

REPEATED_STORIES = 20


def measure_analysis(small: int = 10_000) -> Iterator[Row]:
    """Time each analysis on ten times as many reports."""
    (few, few_peak), (many, many_peak) = (_alone(_analyse, size, size) for size in (small, 10 * small))
    cells = many.pop("cells"), few.pop("cells")
    few["all"], many["all"] = sum(few.values()), sum(many.values())
    for step in few:
        measure = f"{10 * small:,} distinct reports against {small:,}: {step}"
        yield Row(measure, f"{many[step]:.1f} s", f"{few[step]:.1f} s", f"{many[step] / few[step]:.1f}x")
    yield Row("The same: peak memory", f"{many_peak:.0f} MB", f"{few_peak:.0f} MB")
    yield Row("The same: cells sent to the map at street zoom", *(f"{count:,}" for count in cells))


def measure_streaming(small: int = 100_000) -> Iterator[Row]:
    """Measure the memory that `classify` needs for a very large file.

    A million different stories would take the model most of an hour, and memory does not depend on which.
    """
    (_, few), (_, many) = (_alone(_classify, size, REPEATED_STORIES) for size in (small, 10 * small))
    measure = f"classify, {10 * small:,} rows against {small:,} ({REPEATED_STORIES} stories, repeated): peak memory"
    yield Row(measure, f"{many:.0f} MB", f"{few:.0f} MB", f"{many / few:.2f}x")


def invented_reports(size: int, stories: int) -> pd.DataFrame:
    """Invent reports across one city, whose stories each join the start of one sample story to the end of another."""
    random = np.random.default_rng(0)
    sample = [text.split() for text in load_sample().reports[col.TEXT] if text.isascii()]
    texts: dict[str, None] = {}
    while len(texts) < stories:
        start, end = (sample[number] for number in random.integers(len(sample), size=2))
        texts[" ".join(start[: random.integers(1, len(start) + 1)] + end[random.integers(len(end)) :])] = None
    spots = random.normal((16.54, 73.6), 0.06, (3000, 2))
    spot = (len(spots) * random.random(size) ** 3).astype(int)
    points = (spots[spot] + random.normal(0, 0.0005, (size, 2))).round(5)
    moments = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(5 * 365 * 1440, size=size), "min")
    return pd.DataFrame(
        {
            "id": range(size),
            "text": np.resize(np.array(list(texts), object), size),
            "date": moments,
            "latitude": points[:, 0],
            "longitude": points[:, 1],
            "place": [f"Stop {number}" for number in spot],
            "city": "Port Sample",
        }
    )


def _alone(work: Callable[[Path], Any], size: int, stories: int) -> tuple[Any, float]:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "reports.csv"
        # The file is written by another process, whose memory would otherwise be counted.
        _in_process(_write, file, size, stories)
        return _in_process(_with_peak, work, file)


def _in_process(work: Callable[..., Any], *arguments: Any) -> Any:
    # A spawned process would start with this one's peak memory as its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(work, *arguments).result()


def _write(file: Path, size: int, stories: int) -> None:
    invented_reports(size, stories).to_csv(file, index=False)


def _with_peak(work: Callable[[Path], Any], file: Path) -> tuple[Any, float]:
    import resource  # not on Windows

    result = work(file)
    return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _classify(file: Path) -> None:
    from safecity.cli import app

    app(["classify", str(file), "-o", str(file.with_name("scored.csv"))], standalone_mode=False)


def _analyse(file: Path) -> dict[str, float]:
    from safecity.analysis.filters import Filters
    from safecity.analysis.language import story_space, themes
    from safecity.analysis.places import cells
    from safecity.analysis.places.atlas import Atlas
    from safecity.analysis.places.hotspots import rank_hotspots
    from safecity.analysis.situations import find_situations
    from safecity.analysis.view import build_view
    from safecity.analysis.vocabulary import build_vocabulary
    from safecity.models.registry import load_model
    from safecity.models.scoring import score
    from safecity.reports.dataset import Dataset
    from safecity.reports.reading import read_reports
    from safecity.sharing.brief import Cover, brief_html
    from safecity.sharing.disclosure import disclose

    model = load_model()
    seconds = {}
    seconds["read"], reports = timed(lambda: read_reports(file))
    seconds["score"], scores = timed(lambda: score(reports[col.TEXT], model))
    seconds["data checks"], view = timed(lambda: build_view(Dataset("Invented", "upload", reports), scores))
    seconds["situations"], found = timed(lambda: find_situations(reports[col.TEXT]))
    seconds["themes"], _ = timed(
        lambda: themes.find_themes(
            story_space.story_space(story_space.stories_to_sort(view), scores, found),
            build_vocabulary(reports[col.TEXT]),
            16,
        )
    )
    rows = view.counted
    seconds["hotspots"], _ = timed(lambda: rank_hotspots(rows, Atlas(rows).places(), view.categories))
    seconds["brief"], _ = timed(lambda: brief_html(disclose(view, Filters()).summary, Cover()))
    return seconds | {"cells": len(cells.count_cells(rows, cells.FINEST))}
