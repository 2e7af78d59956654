"""Finding labels that are probably wrong, by models that never saw them and by copies that are tagged otherwise."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from safecity.analysis.diagnostics.label_noise import chance_wrong
from safecity.analysis.diagnostics.second_opinions import judged, word_features
from safecity.analysis.diagnostics.study import Study
from safecity.models.base import Floats
from safecity.models.scoring import OK
from safecity.phrases import count
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.table import text_keys

SURE = 0.9
CROSS_VALIDATED = "Cross-validated TF-IDF"
WORTH_A_LOOK = 0.05
"""Under this chance of being wrong, a report's own label is the one suggested."""
_SUREST = 1e-4
Weighed = tuple[pd.DataFrame, pd.DataFrame, bool]
"""The fields of `Suspects` that follow its study."""


def evidence(study: Study) -> pd.DataFrame:
    """Give the tagged reports that have a story: `text`, `tag_<label>`, and `p_<label>` unless the model learnt it.

    A correction stands in only where the source has no tag, so that mending a tag does not start the work again.
    """
    table = study.view.table
    given = study.given_tags.fillna(study.tags)
    chances = study.answers.probabilities.mask(study.training.trained, axis="index")
    kept = given.notna().any(axis="columns") & (
        table[col.STATUS].eq(OK) | study.answers.probabilities.notna().any(axis=1)
    )
    return (
        given.rename(columns=col.tag).join(chances.rename(columns=col.probability)).assign(text=table[col.TEXT])[kept]
    )


def weigh(
    reports: pd.DataFrame, activations: Floats | None, *, single_label: bool, progress: Progress = silent
) -> Weighed:
    """Judge the labels in `evidence`, by the model's own probabilities and by what the other stories' labels say.

    `activations` have a row for each of `reports`, from a model that learnt none of their labels.
    """
    labels = col.tag.names(reports)
    tags, chances = (reports[family.each(labels)].to_numpy(float) for family in (col.tag, col.probability))
    one_each = len(labels) > 1 and (single_label or bool(((tags == 1).sum(axis=1) == 1).all()))
    texts = reports[col.TEXT]
    features = [*word_features(texts.tolist()), *([] if activations is None else [np.nan_to_num(activations)])]
    # Like the other opinions, the model's is a lean away from how common each label is.
    usual = pd.DataFrame(tags).mean().fillna(0.5).to_numpy()
    own, usual = (each.clip(_SUREST, 1 - _SUREST) for each in (chances, usual))
    leans = np.log(own / usual) - (0 if single_label else np.log((1 - own) / (1 - usual)))
    groups = text_keys(texts).to_numpy()
    from_story, with_label = judged(features, tags, groups, leans, one_each=one_each, progress=progress)
    return pd.DataFrame(from_story, reports.index, labels), pd.DataFrame(with_label, reports.index, labels), one_each


@dataclass(frozen=True, eq=False)
class Suspects:
    """A study with what `weigh` believes of its labels. The tables are reports by labels."""

    study: Study
    from_story: pd.DataFrame
    """The probability of each label, before the report's own is seen."""
    with_label: pd.DataFrame
    one_each: bool
    """Whether the labels are classes, of which a story has one."""

    @cached_property
    def _tags(self) -> pd.DataFrame:
        return self.study.tags.loc[self.with_label.index]

    @cached_property
    def _believed(self) -> pd.DataFrame:
        """The probability of each label, which is certain where the user has corrected the source's tag."""
        settled = self.study.corrections.notna() & self.study.given_tags.notna()
        settled = settled.loc[self._tags.index]
        if self.one_each:
            return self.with_label.mask(settled.any(axis="columns"), self._tags, axis="index")
        return self.with_label.mask(settled, self._tags)

    @cached_property
    def ranked(self) -> pd.DataFrame:
        """A row for each judged report, the likeliest wrong first.

        `given` and `suggested` hold labels joined by "|", and `category` is the one most in doubt. The sum of
        `chance_wrong` estimates the number of wrong labels, and that many of the first rows are `suspected`.
        """
        tags = self._tags.to_numpy()
        believed = self._believed.to_numpy()
        names = np.array(self._tags.columns, object)
        chance = chance_wrong(tags, believed, one_each=self.one_each)
        given = tags == 1
        against = np.nan_to_num(np.where(given, 1 - believed, believed), nan=-1)
        if self.one_each:
            doubted = given.argmax(axis=1)
            other = np.eye(len(names), dtype=bool)[(against - 2 * given).argmax(axis=1)]
        else:
            doubted = against.argmax(axis=1)
            other = given ^ ((against > 0.5) | np.eye(len(names), dtype=bool)[doubted])
        suggested = np.where((chance >= WORTH_A_LOOK)[:, None], other, given)
        table = self.study.view.table.loc[self._tags.index, [col.ID, col.TEXT, col.SPLIT]].assign(
            given=["|".join(names[row]) for row in given],
            suggested=["|".join(names[row]) for row in suggested],
            chance_wrong=chance,
            category=names[doubted],
        )
        table = table.dropna(subset="chance_wrong").sort_values("chance_wrong", ascending=False, kind="stable")
        is_first = np.arange(len(table)) < round(table["chance_wrong"].sum())
        return table.assign(suspected=is_first & (table["chance_wrong"] >= WORTH_A_LOOK))

    def cases(self) -> pd.DataFrame:
        """Give `ranked` with what a case has of the label most in doubt: `tag`, `corrected` and `trained`."""
        rows, study = self.ranked.index, self.study
        at = rows.to_numpy(), study.tags.columns.get_indexer(pd.Index(self.ranked["category"]))
        corrected = study.corrections.notna().to_numpy()[at]
        return self.ranked.assign(
            tag=study.tags.to_numpy()[at] == 1, corrected=corrected, trained=study.training.trained
        )

    def by_label(self) -> pd.DataFrame:
        """Estimate for each label how many reports `tagged` with it are `wrong`, and from how many it is `missing`."""
        yes = self._tags.eq(1) & self._believed.notna()
        no = self._tags.eq(0)
        believed = self._believed
        table = pd.DataFrame({"tagged": yes.sum(), "wrong": (1 - believed)[yes].sum(), "missing": believed[no].sum()})
        table.insert(2, "share_wrong", table["wrong"] / table["tagged"])
        return table[self._tags.notna().any()].rename_axis("label")

    def headline(self) -> str:
        """Say how many reports have a wrong label."""
        wrong = round(self.ranked["chance_wrong"].sum())
        among = count(len(self.ranked), "tagged report")
        if not self.ranked["chance_wrong"].gt(0.5).any():
            return f"No label stands out as wrong among the {among}."
        return f"About {wrong:,} of the {among} ({wrong / len(self.ranked):.0%}) may have a wrong label."

    def confident_disagreements(self, category: str, sure: float = SURE) -> pd.DataFrame:
        """Find cases of which a model that never saw the story is `sure` of the opposite, by `against`."""
        cases = self.study.cases(category, everywhere=True)
        chance = cases["probability"].mask(cases["trained"], self.from_story[category].reindex(cases.index))
        judge = np.where(cases["trained"], CROSS_VALIDATED, self.study.answers.title)
        cases = cases.assign(probability=chance, judged_by=judge, against=chance.mask(cases["tag"], 1 - chance))
        return cases[cases["against"] >= sure]


def conflicting_twins(study: Study, category: str) -> pd.DataFrame:
    """Find texts that are tagged both ways, case and punctuation aside: a yes and a no each, most torn first."""
    cases = study.cases(category, everywhere=True).sort_index()
    keys = text_keys(cases[col.TEXT])
    yes, no = (flags.groupby(keys).transform("sum") for flags in (cases["tag"], ~cases["tag"]))
    order = pd.DataFrame({"torn": np.minimum(yes, no), "key": keys, "tag": cases["tag"]})
    order = order[(order["torn"] > 0) & (keys != "")].drop_duplicates()
    return cases.assign(twins_yes=yes, twins_no=no).loc[order.sort_values(list(order.columns), ascending=False).index]
