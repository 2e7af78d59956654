import numpy as np

from own_categories import own_reports
from safecity.research import learning_curve


def test_each_column_measures_the_feature_that_it_names(monkeypatch):
    monkeypatch.setattr(learning_curve, "FORMS", ["urgent"])
    monkeypatch.setattr(learning_curve, "_TAGS", ["tag_urgent"])
    reports = own_reports(240)[["text", "tag_urgent"]]
    # The tag is given by lot, and only the vector is told of it.
    vectors = np.random.default_rng(0).normal(size=(240, 4)) + 9 * reports[["tag_urgent"]].to_numpy(float)
    stories = learning_curve.EncodedReports(reports, vectors)
    features, verdicts, _ = learning_curve.tables(
        stories.take(np.arange(120)), stories.take(np.arange(120, 240)), 2, (48,)
    )
    ngrams, vector, both = (float(cell.split()[0]) for cell in features.splitlines()[2].split("|")[2:5])
    assert ngrams < 0.7 < 0.95 < min(vector, both)
    assert verdicts.splitlines()[2].startswith("| 48 | 1.0 |")
    assert "| 0 of 2 predicted" in verdicts
