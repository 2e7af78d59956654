import pandas as pd
import pytest

from safecity.research.simulation.data_checks import CheckOutcome, outcome_tables, try_checks
from safecity.research.simulation.faults import FAULTS
from safecity.research.simulation.honest import SHAPES

PLAIN = "Phones' points at named places"


@pytest.mark.parametrize("shape", SHAPES)
def test_honest_reports_lose_nothing(shape):
    assert try_checks(shape, "", 300).lost == 0


@pytest.mark.parametrize("fault", FAULTS)
def test_planted_faults_are_set_aside_or_asked_about(fault):
    outcome = try_checks(PLAIN, fault, 300)
    assert outcome.set_aside + outcome.asked >= 0.9


def test_a_true_report_that_loses_its_time_is_counted(monkeypatch):
    monkeypatch.setitem(SHAPES, PLAIN, lambda random, size, made=SHAPES[PLAIN]: made(random, size).assign(time=0))
    assert try_checks(PLAIN, "", 50).lost == 1


def test_each_dataset_weighs_the_same_in_the_tables():
    outcomes = [
        CheckOutcome("Pins", "", 50, 0.02, 1, 0, 0, 0.75),
        CheckOutcome("Pins", "", 5000, 0, 0, 0, 0, None),
        CheckOutcome("Pins", "Typing", 50, 0, 1, 0.2, 0.4, 1),
        CheckOutcome("Pins", "Typing", 5000, 0.01, 0, 1, 0, None),
    ]
    tables = outcome_tables(pd.DataFrame(outcomes))
    assert "| Pins | 1.00% | 2.00% | 50% | 75% |" in tables
    assert "| Typing | 60% | 20% | 80.0% | 0.5% | 100% |" in tables


def test_a_likely_answer_is_right_if_it_keeps_true_reports_and_sets_faulty_ones_aside():
    assert try_checks("One station's pin, in people's own words", "", 200).rightly == 1
    assert try_checks("A town in the Arctic", "", 50).rightly == 0
    assert try_checks(PLAIN, "A district's centre", 200).rightly == 1
