"""What every measurement returns."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Row(NamedTuple):
    """One line of the benchmark's table."""

    measure: str
    ours: str
    peer: str = ""
    comparison: str = ""


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """Give how many seconds some work takes, and its result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def faster(measure: str, ours: float, peer: float) -> Row:
    """Say how many times faster ours is."""
    return Row(measure, f"{ours:.2f} s", f"{peer:.2f} s", f"{peer / ours:.1f}x faster")


def slower(measure: str, ours: float, peer: float) -> Row:
    """Say how many times the peer's time ours takes."""
    return Row(measure, f"{ours:.2f} s", f"{peer:.2f} s", f"{ours / peer:.2g}x as long")
