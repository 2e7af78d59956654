"""Whether reports come from the research corpus or the invented sample, under whatever file name."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.view import View
from safecity.corpus.sample import load_sample
from safecity.models.scoring import story_hashes
from safecity.paths import asset
from safecity.reports import columns as col
from safecity.reports.table import text_keys
from safecity.sharing.summary import FROM_CORPUS, FROM_SAMPLE

CORPUS_FINGERPRINTS = "corpus_fingerprints.npy"
_DISTINCTIVE = 80
"""Letters enough that two people would not write the same story."""


def fingerprints(texts: "pd.Series[str]") -> NDArray[np.uint64]:
    """Hash the distinctive stories to 64 bits, from which no story can be read back."""
    keys = text_keys(texts)
    return np.unique(story_hashes(keys[keys.str.len() >= _DISTINCTIVE]))


def origins_of(view: View) -> list[str]:
    """Tell whether a dataset holds stories of the corpus, of the sample, or of both."""
    origin = view.dataset.origin
    texts = view.table[col.TEXT]
    real = origin == "corpus" or np.isin(fingerprints(texts), np.load(asset(CORPUS_FINGERPRINTS))).any()
    invented = origin == "sample" or texts.isin(load_sample().reports[col.TEXT]).sum() > len(texts) / 2
    return [name for name, applies in ((FROM_CORPUS, real), (FROM_SAMPLE, invented)) if applies]
