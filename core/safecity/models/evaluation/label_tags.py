"""Setting a dataset's tags beside a model's labels, so that neither is lost on the way to a score."""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.source_tags import Tag, source_tags


def numbered_labels(names: Collection[str], labels: Sequence[str]) -> dict[str, str]:
    """Give the label that each name stands for, if all are numbers that count through the labels from 0.

    >>> numbered_labels(["1", "0"], ["calm", "threat"]), numbered_labels(["1", "2"], ["calm", "threat"])
    ({'1': 'threat', '0': 'calm'}, {})
    """
    by_number = {str(number): label for number, label in enumerate(labels)}
    fit = len(labels) > 1 and by_number.keys() >= set(names) and not any(map(str.isdigit, labels))
    return {name: by_number[name] for name in names} if fit else {}


def tags_for(tags: pd.DataFrame, written: list[Tag], labels: Sequence[str], *, single_label: bool) -> pd.DataFrame:
    """Give `tags` (reports by categories: 1, 0 or NaN) as a model with these labels means them.

    A tag such as "verbal" or "none" is usually read as another category, or as none. For a model that has it as a
    label, it stands as it is `written`. For a single-label model, a yes to one label is a no to the others.
    """
    tags, positions = tags.copy(), np.arange(len(tags))
    tagged = np.isin(positions, [row for tag in written for row in tag.rows.tolist()])
    meant = numbered_labels([tag.key for tag in written], labels)
    written = [replace(tag, key=meant.get(tag.key, tag.key)) for tag in written]
    own = [tag for tag in written if tag.key in labels and tag.key not in tag.categories]
    for tag in own:
        as_written = pd.Series(np.isin(positions, tag.rows), tags.index, float).where(tagged)
        tags[tag.key] = tags.get(tag.key, as_written).fillna(as_written)
    still_meant = {name for tag in written for name in ([tag.key] if tag in own else tag.categories)}
    tags = tags.drop(
        columns=[name for tag in own for name in tag.categories if name not in still_meant], errors="ignore"
    )
    if single_label:
        known = [label for label in labels if label in tags and tags[label].count()]
        tags.loc[tags[known].eq(1).any(axis="columns"), known] = tags[known].fillna(0)
    return tags


def tagged_for(reports: pd.DataFrame, labels: Sequence[str], *, single_label: bool) -> pd.DataFrame:
    """Give a reports table whose tags are those of `tags_for`."""
    names = col.tag.names(reports)
    given = reports[col.tag.each(names)].set_axis(names, axis="columns").astype(float)
    tags = tags_for(given, source_tags(reports), labels, single_label=single_label)
    return reports.drop(columns=col.tag.each(names)).join(tags.astype("boolean").rename(columns=col.tag))


def unmatched_labels(tags: Iterable[str], labels: Sequence[str], scored: Container[str]) -> str:
    """Say which tags and labels no score covers; "" if there are none.

    >>> unmatched_labels(["threat", "ogling"], ["ogling", "groping"], ["ogling"])
    'Not scored, as the model has no such label: threat. Not scored, for want of tags: groping. A report with...'
    """
    parts = {
        "as the model has no such label": [tag for tag in tags if tag not in labels],
        "for want of tags": [label for label in labels if label not in scored],
    }
    said = [f"Not scored, {why}: {', '.join(names)}." for why, names in parts.items() if names]
    if all(parts.values()):
        said.append("A report with none of the scored tags counts as right if it gets none of the scored labels.")
    return " ".join(said)
