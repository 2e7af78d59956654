"""A study's finding, and which stories its figures rest on, in sentences."""

import pandas as pd

from safecity.analysis.diagnostics.seen_stories import FROM_SPLIT
from safecity.analysis.diagnostics.study import MODEL_WRONG, TAG_WRONG, UNCLEAR, Study
from safecity.models.evaluation.label_tags import unmatched_labels
from safecity.phrases import count, listed
from safecity.reports import columns as col

SPLITS = {"test": "Test split", "dev": "Dev split", "train": "Training split", "": "All splits"}
MARK_NAMES = {MODEL_WRONG: "Model wrong", TAG_WRONG: "Tag wrong", UNCLEAR: "Unclear"}
_LEFT_OUT = {
    "trained": "whose text is among the model's training stories",
    "untagged": "with no tag for this category",
    "unanswered": "that the model gave no answer for",
}


def headline(study: Study, category: str) -> str:
    """Say how well a model does on one category."""
    name = study.view.declared.in_words(category)
    figures = study.scores[category]
    if not figures["yes"]:
        return f"No report here is tagged {name}, so the model can only err by raising a false alarm."
    f1 = figures["f1"]
    interval = f" (95% interval: {f1.low:.0%} to {f1.high:.0%})" if f1.has_interval else ""
    return (
        f"{study.answers.title} finds {figures['recall'].value:.0%} of the {count(figures['yes'])} tagged "
        f"{name}, and {figures['precision'].value:.0%} of its yes answers match the tag. "
        f"F1, which weighs both, is {f1.value:.0%}{interval}."
    )


def basis(study: Study, categories: list[str]) -> str:
    """Say which stories were scored, and which were left out."""
    rows = study.truth[categories].dropna(how="all").index
    where = f" of the {SPLITS[study.split].lower()}" if study.split else ""
    sentences = [f"Scored on {count(len(rows), 'tagged report')}{where}."]
    left_out = min(map(study.left_out, categories), key=lambda reasons: sum(reasons.values()))
    if reasons := [f"{left_out[reason]:,} {why}" for reason, why in _LEFT_OUT.items() if left_out[reason]]:
        sentences.append(f"Left out: {'; '.join(reasons)}.")
    if trained := int(study.training.trained[rows].sum()):
        sentences.append(f"The model was trained on {trained:,} of those scored, which flatters it.")
    if study.split in ("dev", "") and study.view.dataset.origin == "corpus" and study.training.caveat != FROM_SPLIT:
        sentences.append("Its thresholds were chosen on the dev split.")
    if mended := int(study.view.table.loc[rows, col.correction.each(categories)].notna().any(axis="columns").sum()):
        sentences.append(f"You corrected the tags of {count(mended)}.")
    return " ".join(filter(None, [*sentences, study.answers.caveat, study.training.caveat]))


def unmatched(study: Study) -> str:
    """Say which tags the model has no label for, and which of its labels no scored story has a tag for."""
    used = study.all_tags.columns[study.all_tags.eq(1).any()]
    return unmatched_labels(used, study.answers.labels, study.categories)


def nothing_to_score(study: Study, remedy: str = "Turn on “Count training stories”") -> str:
    """Say why a study has no story to score. The `remedy` says how to count training stories."""
    left_out = pd.DataFrame(map(study.left_out, study.answers.labels)).sum()
    if left_out["trained"]:
        return f"The model was trained on all of these stories. {remedy} to see them anyway."
    if left_out["unanswered"]:
        return "The model has no answer for any of these tagged stories. It may not read their language."
    return f"These stories are not tagged with any of this model's labels. {unmatched(study)}"


def other_tags(study: Study, cases: pd.DataFrame, category: str) -> str:
    """Say what else people tagged some cases with, which can show that the stories tell of another act."""
    counts = study.all_tags.loc[cases.index].drop(columns=category).sum().astype(int).nlargest(4)
    parts = [
        f"{study.view.declared.in_words(str(name))} ({number / len(cases):.0%})"
        for name, number in counts.items()
        if number
    ]
    return f"They are also tagged {listed(parts)}." if parts else ""
