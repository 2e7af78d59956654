"""From tagged reports to a quick model's files."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import Message, msg
from safecity.models.base import Arrays, Settings
from safecity.models.checkpoint import CARD, model_files, weights_file
from safecity.models.details import Details
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.folders import Files
from safecity.models.quick import KIND
from safecity.models.quick.features import Features, hashed_ngrams
from safecity.models.quick.fitting import fit_head
from safecity.models.quick.model import story_keys
from safecity.models.quick.verdicts import FEWEST_EXAMPLES, Confusion, Verdict, laid_over
from safecity.models.readable import texts_read, with_translations
from safecity.models.registry import shipped_encoder
from safecity.models.scoring import OK, Scores
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.reading.values.tags import is_vague
from safecity.reports.retellings import first_tellings
from safecity.reports.table import digest

_FEWEST_TO_TRY = 3
"""Too few to predict from, and enough to look for more."""
_CARD = """# Learnt from your tags

Learnt from the tagged reports of {}, on top of the shipped encoder, whose terms apply. `settings.json` says how each
category did. The weights hold no words, but someone who guesses a word or a whole story can test the guess against
them: share them only as you would the stories.
"""


def title_for(dataset_name: str) -> str:
    """Give a quick model's title."""
    return f"Your tags in {dataset_name}"


def tags_digest(reports: pd.DataFrame) -> str:
    """Identify all that a quick model would learn from some reports."""
    tags = reports[col.tag.each(sorted(col.tag.names(reports)))].dropna(axis="columns", how="all")
    tagged = tags.assign(story=with_translations(reports))[tags.notna().any(axis="columns")]
    return digest(pd.Series([*tags.columns, digest(tagged)]))


def learn(
    reports: pd.DataFrame, read: Scores, trained_on: str, categories: Sequence[str] = (), progress: Progress = silent
) -> tuple[Settings, Arrays]:
    """Learn some categories, or all, from the reports that the shipped encoder has `read`, a row for each.

    Raises `SafeCityError` if no category has even a few stories tagged yes and a few tagged no.
    """
    names = [name for name in categories or col.tag.names(reports) if reports[col.tag(name)].any()]
    names = [name for name in names if categories or not is_vague(name)]
    stories = texts_read(with_translations(reports), read.arrays["translated"])
    keys = story_keys(stories)
    # Copies make one example, with the answer that most of them have. The order of the file has no say.
    votes = pd.DataFrame(tag_matrix(reports, names)).assign(row=np.arange(len(reports)))[read.arrays["status"] == OK]
    copies = votes.groupby(keys[votes["row"]])
    truth = copies.mean().drop(columns="row").dropna(how="all")
    if not len(truth):
        raise SafeCityError(_too_few())
    at = copies["row"].first()[truth.index].to_numpy()
    texts = [stories[row] for row in at]
    vectors = read.arrays["activations"][at]
    hashed = hashed_ngrams(texts)
    tellings = first_tellings(texts)
    features = Features.of(hashed, vectors)
    rows = features.rows(hashed, vectors)
    verdicts = {}
    heads = {}
    for done, (name, shares) in enumerate(zip(names, truth.to_numpy().T, strict=True)):
        progress(done / len(names))
        known = ~np.isnan(shares)
        yes = shares[known] >= 0.5
        once = ~pd.Index(tellings[known]).duplicated()
        verdicts[name] = verdict = Verdict(int(yes[once].sum()), int((~yes[once]).sum()))
        if min(verdict.yes, verdict.no) < _FEWEST_TO_TRY:
            continue
        own = None
        if name in read.settings.labels:
            own = read.arrays["probabilities"][at[known], read.settings.labels.index(name)]
            verdict = replace(verdict, encoder=Confusion.of(yes[once], own[once] >= read.settings.thresholds[name]))
        head = fit_head(rows[known], len(features.ngrams), yes, tellings[known], own)
        verdicts[name] = replace(verdict, learnt=Confusion.of(yes[once], head.held_out[once] >= head.threshold))
        held_out = np.full(len(known), np.nan)
        held_out[known] = head.held_out
        heads[name] = head._replace(held_out=held_out)
    if not heads:
        raise SafeCityError(_too_few())
    stacked = (np.array(values, np.float32).T for values in zip(*heads.values(), strict=True))
    arrays = asdict(features) | dict(zip(("weights", "trust", "bias", "held_out", "thresholds"), stacked, strict=True))
    details: Details = {"cross_validated": True, "stories": len(texts), "tags": tags_digest(reports)}
    details["encoder"] = shipped_encoder().digest
    details["verdicts"] = {name: asdict(verdict) for name, verdict in verdicts.items()}
    thresholds = {name: float(head.threshold) for name, head in heads.items()}
    own = Settings(KIND, title_for(trained_on), [], thresholds, trained_on, details, languages=read.settings.languages)
    return laid_over(read.settings, own), arrays | {"stories": truth.index.to_numpy(np.uint64)}


def quick_files(settings: Settings, arrays: Arrays) -> Files:
    """Give a quick model's files."""
    return model_files(settings, weights_file(arrays) | {CARD: _CARD.format(settings.trained_on).encode()})


def _too_few() -> Message:
    return msg(
        "There are too few tags to learn from: a category needs {number} different stories tagged with it and "
        "{number} without.",
        number=FEWEST_EXAMPLES,
    )
