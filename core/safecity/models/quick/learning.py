"""From tagged reports to a quick model's files."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
from safetensors.numpy import save

from safecity.errors import SafeCityError
from safecity.messages import Message, msg
from safecity.models.base import Arrays, Floats, Settings
from safecity.models.checkpoint import CARD, WEIGHTS, write_settings
from safecity.models.details import Details
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.folders import Folder, write_file
from safecity.models.quick.features import Features, hashed_ngrams
from safecity.models.quick.fitting import Head, fit_head
from safecity.models.quick.model import story_keys
from safecity.models.quick.stored_names import KIND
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
    texts, vectors = [stories[row] for row in at], read.arrays["activations"][at]
    hashed, tellings = hashed_ngrams(texts), first_tellings(texts)
    features = Features.of(hashed, vectors)
    rows, verdicts, heads = features.rows(hashed, vectors), {}, {}
    for done, (name, shares) in enumerate(zip(names, truth.to_numpy().T, strict=True)):
        progress(done / len(names))
        known = ~np.isnan(shares)
        yes, once = shares[known] >= 0.5, ~pd.Index(tellings[known]).duplicated()
        verdicts[name] = verdict = Verdict(int(yes[once].sum()), int((~yes[once]).sum()))
        if min(verdict.yes, verdict.no) < _FEWEST_TO_TRY:
            continue
        own = None
        if name in read.settings.labels:
            own = read.arrays["probabilities"][at[known], read.settings.labels.index(name)]
            verdict = replace(verdict, encoder=Confusion.of(yes[once], own[once] >= read.settings.thresholds[name]))
        head = fit_head(rows[known], len(features.ngrams), yes, tellings[known], own)
        verdicts[name] = replace(verdict, learnt=Confusion.of(yes[once], head.held_out[once] >= head.threshold))
        heads[name] = replace(head, held_out=_spread(head.held_out, known))
    if not heads:
        raise SafeCityError(_too_few())
    details: Details = {"cross_validated": True, "stories": len(texts), "tags": tags_digest(reports)}
    arrays = asdict(features) | {"stories": truth.index.to_numpy(np.uint64)} | _stacked(list(heads.values()))
    return _settings(read.settings, trained_on, verdicts, heads, details), arrays


def write_model(folder: Folder, settings: Settings, arrays: Arrays) -> None:
    """Write a quick model's files."""
    write_file(folder / WEIGHTS, save({name: np.ascontiguousarray(values) for name, values in arrays.items()}))
    write_file(folder / CARD, _CARD.format(settings.trained_on))
    write_settings(folder, settings)


def _too_few() -> Message:
    return msg(
        "There are too few tags to learn from: a category needs {number} different stories tagged with it and "
        "{number} without.",
        number=FEWEST_EXAMPLES,
    )


def _spread(values: Floats, known: np.ndarray) -> Floats:
    everywhere = np.full(len(known), np.nan)
    everywhere[known] = values
    return everywhere


def _stacked(heads: list[Head]) -> Arrays:
    parts = {name: name for name in ("weights", "trust", "bias", "held_out")} | {"thresholds": "threshold"}
    return {name: np.array([getattr(head, part) for head in heads], np.float32).T for name, part in parts.items()}


def _settings(
    encoder: Settings, trained_on: str, verdicts: dict[str, Verdict], heads: dict[str, Head], details: Details
) -> Settings:
    details |= {
        "encoder": shipped_encoder().digest,
        "verdicts": {name: asdict(verdict) for name, verdict in verdicts.items()},
    }
    thresholds = {name: float(head.threshold) for name, head in heads.items()}
    own = replace(
        encoder, kind=KIND, title=title_for(trained_on), thresholds=thresholds, trained_on=trained_on, details=details
    )
    return laid_over(encoder, own)
