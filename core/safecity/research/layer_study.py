"""Which of the encoder's layers to cluster: the one whose clusters hold the paper's themes, not only its labels."""

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

from safecity.analysis.language.story_space import StorySpace, reduced
from safecity.analysis.language.themes import cluster, usual_theme_count
from safecity.languages import ENGLISH
from safecity.models.base import Floats
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.reports.circumstances import NIGHT


def paper_themes(reports: pd.DataFrame) -> dict[str, "pd.Series[bool]"]:
    """Mark section 6.4's four themes from tags, annotations and words, with no model involved."""
    text = reports[col.TEXT].str.lower()
    unlit = reports[col.tag("poor_lighting")].fillna(False) | text.str.contains(r"\bdark|\blight(?:s|ing)?\b")
    return {
        "groups standing about": (reports[col.ANNOTATED[col.HARASSER_NUMBER]] == "several")
        & text.str.contains(r"\b(?:stand|stood|sit|sat\b|gather|lurk|hang|loiter)"),
        "groping on buses": reports[col.tag("groping")].fillna(False) & text.str.contains(r"\bbus(?:es)?\b"),
        "unlit places at night": unlit
        & ((reports[col.ANNOTATED[col.TIME_OF_DAY]] == NIGHT) | text.str.contains(r"\bunsafe|\bstreet")),
        "abuse by relatives": reports[col.ANNOTATED[col.HARASSER_ROLE]].str.contains("relative"),
    }


def compare_layers(reports: pd.DataFrame, layers: Floats, count: int = 0) -> pd.DataFrame:
    """Score each layer (0 is the embeddings) by the F1 of each theme's best cluster, and by its collapse.

    Collapse is the adjusted mutual information between clusters and the three forms' tags; 1 means that the
    clusters only repeat the tags. `reports` must be distinct stories, in the order of `layers`' rows.
    """
    reports = reports.reset_index(drop=True)
    tags = reports.groupby(col.tag.each(PAPER_FORMS)).ngroup()
    themes = paper_themes(reports)
    english = np.full(len(reports), ENGLISH)
    rows = []
    for activations in layers:
        vectors = reduced(
            activations, english, np.zeros((len(reports), 1), np.float32), reports.index, reports.index, 0
        )
        space = StorySpace(reports.index, vectors, reports.index, reports[[]])
        labels = pd.Series(cluster(space, count or usual_theme_count(space)).labels_)
        scores = {
            name: (2 * marked.groupby(labels).sum() / (labels.value_counts() + marked.sum())).max()
            for name, marked in themes.items()
        }
        rows.append(
            {**scores, "mean": sum(scores.values()) / len(scores), "collapse": adjusted_mutual_info_score(tags, labels)}
        )
    return pd.DataFrame(rows).rename_axis("layer")
