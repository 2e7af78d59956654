import numpy as np
import pytest
from safecity.sharing.gate import Gate

from safecity.errors import SafeCityError


def test_a_grid_loses_no_small_cell_to_its_margins():
    sizes = [[20, 3], [15, 30]]
    row, column = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], np.ravel(sizes), axis=1)
    gate = Gate(68)
    assert [gate.count(each) for each in (row == 0, row == 1, column == 0, column == 1)] == [23, 45, 35, 33]
    # With the margins known, any one cell gives all four.
    assert [gate.count((row == r) & (column == c)) for r in (0, 1) for c in (0, 1)] == [None] * 4


def test_counts_of_exactly_the_minimum_are_all_given():
    group, gate = np.arange(70) // 7, Gate(70, 7)
    assert gate.count(group >= 0) == 70
    assert [gate.count(group == each) for each in range(10)] == [7] * 10


def test_a_refused_count_costs_nothing_later():
    position, gate = np.arange(40), Gate(40)
    assert [gate.count(position < end) for end in (20, 23, 26, 20)] == [20, None, 26, 20]


def test_the_minimum_cannot_be_lowered():
    with pytest.raises(SafeCityError, match="not set below 5"):
        Gate(10, 4)
