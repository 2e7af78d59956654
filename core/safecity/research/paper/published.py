"""What Karlekar and Bansal (2018) published. Nothing here was measured by this project: show it as published."""

from safecity.reports.categories import PAPER_FORMS

MEASURES = {1: PAPER_FORMS, 2: ("exact_match", "hamming")}
"""The columns of each table; under a category's name stands its accuracy."""

TABLE_1 = {
    "linear-svm": (42.2, 35.0, 55.8),
    "gaussian-nb": (46.8, 74.7, 66.0),
    "logistic": (61.4, 78.0, 69.1),
    "svm": (65.5, 79.0, 70.3),
    "cnn": (80.9, 82.2, 86.0),
    "rnn": (81.0, 82.2, 86.2),
    "cnn-rnn": (81.6, 84.1, 86.5),
}
"""Single-label models by trainer, in percent."""

TABLE_2 = {
    "random-forest": (35.0, 70.2),
    "cnn": (53.7, 80.2),
    "rnn": (57.1, 81.5),
    "cnn-rnn": (59.2, 82.3),
    "cnn-rnn-char": (62.0, 82.5),
}
"""Multi-label models by trainer, in percent."""

TABLE_3 = {
    "groping": ("abusively", "encounter", "talk", "underage", "surrounded", "embarrassed"),
    "ogling": ("boobs", "leering", "disturbing", "gestures", "voyeur", "visually"),
    "commenting": ("shameful", "vulgar", "inappropriately", "indecent", "invites", "stalked", "strong"),
}
"""The words found near each category's seed word after t-SNE. The paper lists "gestures" twice, and names no seeds."""
