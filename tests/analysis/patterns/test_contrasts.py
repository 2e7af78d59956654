import pytest
from scipy.stats import fisher_exact

from place_reports import at, rows_of
from safecity.analysis.patterns import contrast_wording, contrasts
from safecity.analysis.patterns.advice import advise
from safecity.reports.categories import Categories

FORMS = Categories.named(["groping", "ogling"])


def reports(category, place_type, days, **columns):
    tags = {f"tag_{each}": each == category for each in FORMS}
    return at("Amber", 0, days, tag_place_type=place_type, **tags, **columns)


def everyday():
    return [*reports("ogling", "transport", range(100, 104)), *reports("ogling", "street", range(110, 126))]


@pytest.mark.parametrize("dated", [True, False])
def test_a_form_is_compared_with_the_others_among_stories_that_say(dated):
    stories = [
        *reports("groping", "transport", range(16)),
        *reports("groping", "street", range(20, 24)),
        *reports("groping", "unspecified", range(30, 60)),
        *reports("neither", "transport", range(60, 90)),
        *everyday(),
    ]
    rows = rows_of(stories if dated else [story | {"date": None} for story in stories])
    compared = contrasts.compare_categories(rows, FORMS)
    (finding,) = contrasts.findings(compared).query("category == 'groping'").itertuples()
    assert finding.p == pytest.approx(fisher_exact([[16, 4], [4, 16]], alternative="greater").pvalue)
    assert "groping more often tell of harassment on public transport" in contrast_wording.finding_in_words(
        finding.category, finding.aspect, finding.value, FORMS
    )
    assert contrast_wording.figures_in_words(finding) == (
        "On public transport: 16 of the 20 reports that say where (80%). "
        "With more reports, it could settle anywhere from 58% to 92%. "
        "In the other categories: 4 of 20 (20%)."
    )
    assert contrasts.reports_behind(finding, rows).index.tolist() == list(range(16))


def test_one_workshop_makes_no_finding():
    rows = rows_of(reports("groping", "school", [5] * 40), reports("groping", "street", range(20, 32)), everyday())
    compared = contrasts.compare_categories(rows, FORMS)
    assert contrasts.findings(compared).empty
    assert "no clear difference" in contrast_wording.no_difference(compared, "groping")


def test_a_few_reports_are_too_few_to_tell():
    compared = contrasts.compare_categories(rows_of(reports("groping", "park", range(9)), everyday()), FORMS)
    assert "too few reports to tell" in contrast_wording.no_difference(compared, "groping")


def test_advice_follows_from_counts_on_separate_days():
    rows = rows_of(
        reports("groping", "transport", range(9)),
        reports("ogling", "street", range(20, 26), time=21 * 60),
        reports("ogling", "street", range(30, 50), time=10 * 60),
        reports("groping", "school", [60] * 30),
        reports("ogling", "park", range(70, 74)),
    )
    assert [(key, share.part) for key, share in advise(rows).items()] == [("patrols", 30), ("transport", 9)]
