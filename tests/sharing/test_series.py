from dataclasses import replace
from datetime import date

import pytest
from safecity.sharing.language import ENGLISH
from safecity.sharing.series import Series

from brief_reports import APPROVED, approved, at, random_reports, read
from recovery import recovered
from safecity.analysis.filters import Filters
from safecity.reports.dataset import Edits
from safecity.sharing import cautions
from safecity.sharing.brief import Cover, issue_key, issuing

COVER = Cover(written=date(2024, 1, 5))


class Desk:
    """Issues briefs one after another, saving each as a dataset's edits do."""

    def __init__(self):
        self.edits = Edits()

    @property
    def series(self):
        return Series.of(self.edits.issued, self.edits.counted_as)

    def issue(self, view, filters=None):
        disclosure = approved(view, filters or Filters(), series=self.series)
        if disclosure.summary.reports:
            for kind, changes in issuing(self.series, disclosure, COVER, ENGLISH, "<p>The page</p>").items():
                self.edits = self.edits.changed(kind, changes)
        return disclosure


@pytest.mark.parametrize("seed", range(2))
def test_no_small_count_can_be_recovered_across_a_series(seed):
    reports, desk = random_reports(seed, 70), Desk()
    first, second, last = read(reports[:50]), read(reports[:58]), read(reports)
    briefs = [(first, Filters()), (second, Filters()), (second, Filters(("groping",))), (last, Filters())]
    series = [desk.issue(*each) for each in briefs]
    assert series[-1].summary.reports == 70
    assert not recovered(*series)
    assert recovered(*(approved(*each) for each in briefs))


def test_a_brief_that_is_out_can_be_made_again_and_is_kept_as_printed():
    view, desk = read(random_reports(1, 60)), Desk()
    first, again = desk.issue(view), desk.issue(view)
    assert again.summary == first.summary
    (saved,) = desk.series.issued.items()
    assert (saved[0], saved[1].html) == (issue_key(first.summary, COVER, ENGLISH), "<p>The page</p>")


@pytest.mark.parametrize(
    "later",
    [
        lambda rows: [*rows, *at(2, 2)],
        lambda rows: rows[:-1],
        lambda rows: [*(row | {"text": f"Reworded: {row['text']}"} for row in rows), *at(2, 1)],
    ],
    ids=["two more", "one erased", "all reworded and one more"],
)
def test_a_few_reports_more_or_less_give_no_second_brief(later):
    rows, desk = [*at(0, 20), *at(1, 12)], Desk()
    desk.issue(read(rows))
    second = desk.issue(read(later(rows)))
    assert second.repeats_earlier
    assert "too close to an earlier one" in cautions.about_earlier(second)


def test_a_later_brief_keeps_its_places_and_is_offered_months_of_its_own():
    rows, desk = [*at(0, 20), *at(1, 12)], Desk()
    desk.issue(read(rows))
    new = [row | {"date": row["date"].replace(year=2023)} for row in (*at(0, 2, "He hissed"), *at(2, 9))]
    view = read(rows, new)
    second = approved(view, series=desk.series)
    assert [place.reports for place in second.summary.places] == ["withheld", 12, "withheld"]
    month = cautions.fresh_start(second)
    assert month == date(2022, 8, 1)
    fresh = approved(view, Filters(since=month), series=desk.series)
    assert (fresh.earlier, fresh.summary) == ([], approved(view, Filters(since=month)).summary)


def test_what_colleagues_let_out_between_them_does_not_silence_every_later_brief():
    rows, hers, his = [*at(0, 20), *at(1, 12)], Desk(), Desk()
    hers.issue(read(rows))
    his.issue(read(rows, at(2, 1)))
    both = Series.of(hers.edits.issued | his.edits.issued, his.edits.counted_as)
    later = approved(read(rows, at(2, 1), at(3, 10)), series=both, contents=replace(APPROVED, places=3))
    assert later.summary.reports == 43
