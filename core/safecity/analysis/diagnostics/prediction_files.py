"""Another model's predictions, from a file laid out like the output of `safecity classify`."""

import hashlib
from itertools import islice

import pandas as pd

from safecity.analysis.diagnostics.answers import Answers
from safecity.errors import SafeCityError
from safecity.models.base import likeliest
from safecity.models.evaluation.label_tags import numbered_labels
from safecity.models.foreign import label_names
from safecity.models.function import adds_up
from safecity.phrases import count
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.reading.formats.formulas import unguard
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.formats.opening import open_sheets
from safecity.reports.reading.identity import source_id
from safecity.reports.reading.source_tags import source_tags
from safecity.reports.table import text_keys

_TEXT_COLUMNS = ("text", "description")  # the second is the corpus's own name for it
NAMING_COLUMNS = ("prediction", "predicted", "pred", "pred_label", "predicted_label")
_PREFIXES = (col.probability.prefix, col.prediction.prefix)
_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def read_predictions(content: bytes, name: str, reports: pd.DataFrame) -> Answers:
    """Read another model's predictions for some reports. Raises `SafeCityError` for a file that cannot be trusted.

    Rows find their reports by `id`, or else by `text`. The file's columns decide its labels. Without `pred_<label>` or
    a column that names the answers, yes means a half or more, or the likeliest label where probabilities add up to 1.
    """
    reports = reports.reset_index(drop=True).rename_axis(col.POSITION)
    cells = _cells(content, name)
    lines = _lines_of(reports, cells, name)
    chances, verdicts = (_by_label(cells, family, name) for family in (col.probability, col.prediction))
    if named := next((column for column in NAMING_COLUMNS if column in cells), None):
        declared = [*chances.columns, *verdicts.columns]
        flags = _named_answers(cells[named], declared, name)
        verdicts = verdicts.combine_first(flags if declared else _with_unnamed_classes(flags, reports))
    labels = list(Categories.named([*chances.columns, *verdicts.columns]))
    chances = pd.DataFrame({label: (chances if label in chances else verdicts)[label] for label in labels}, cells.index)
    said_yes, single_label = _answers(chances, verdicts.reindex_like(chances))
    table = chances.reindex(lines).set_axis(lines.index)
    if table.isna().all(axis=None):
        raise SafeCityError(f"{name} holds no prediction for a report of the open dataset; check its ids or texts.")
    unused = cells.index.difference(lines.dropna().astype(int).tolist())
    caveat = (
        f"Of {name}, {count(len(unused), 'row')} went unused, from line {unused[0]}: check its ids."
        if len(unused)
        else ""
    )
    return Answers(
        name,
        hashlib.sha256(content).hexdigest(),
        table,
        said_yes.reindex(lines, fill_value=False).set_axis(lines.index),
        {label: _threshold(chances[label], said_yes[label]) for label in labels},
        caveat,
        single_label,
    )


def _cells(content: bytes, name: str) -> pd.DataFrame:
    """Read the first table that has a column of predictions, indexed by line and with lower-case headers."""
    for sheet in open_sheets(content, name, None):
        for record in islice(sheet.records(), 10):
            headers = [cell.strip().lower() for cell in sheet.headers or record.cells]
            if any(each in NAMING_COLUMNS or each.startswith(_PREFIXES) for each in headers):
                cells = Grid(sheet, name, record.line).whole().rename(columns=str.lower)
                return cells.loc[:, ~cells.columns.duplicated()]
    raise SafeCityError(
        f"{name} has no column of predictions; name them like p_ogling (0 to 1) or pred_ogling (0 or 1), or name each "
        "row's label in a column called prediction."
    )


def _by_label(cells: pd.DataFrame, family: col.Family, name: str) -> pd.DataFrame:
    headers = [each for each in cells.columns if each.startswith(family.prefix) and each not in NAMING_COLUMNS]
    labels = label_names(header.removeprefix(family.prefix) for header in headers)
    return pd.DataFrame(dict(zip(labels, (_numbers(cells[each], name) for each in headers), strict=True)), cells.index)


def _named_answers(cells: "pd.Series[str]", labels: list[str], name: str) -> pd.DataFrame:
    """Turn a column of labels' names into a 1 or 0 for each label. A blank cell gives no answer."""
    if (fractions := cells.str.fullmatch(r"\d*[.,]\d*[1-9]\d*")).any():
        raise SafeCityError(f"Line {fractions.idxmax()} of {name} has a fraction for a label; call its column p_LABEL.")
    cells = cells.str.replace(r"^(\d+)\.0$", r"\1", regex=True)  # as pandas writes whole numbers beside blanks
    names = cells.map(lambda cell: "|".join(label_names(filter(None, unguard(cell).split("|"))))).astype("str")
    flags = names[cells != ""].str.get_dummies().astype(float)
    flags = flags.rename(columns=numbered_labels(list(flags.columns), list(dict.fromkeys(labels))))
    if labels and len(flags) and not flags.columns.isin(labels).any():
        raise SafeCityError(
            f"The {cells.name} column of {name} names none of the labels that its other columns are for."
        )
    return flags.reindex(columns=list(dict.fromkeys([*labels, *flags.columns])), fill_value=0.0)


def _with_unnamed_classes(flags: pd.DataFrame, reports: pd.DataFrame) -> pd.DataFrame:
    """Where each report has one tag and one answer, give a tag that is never the answer a column of noes.

    Else a model would lose the labels that it always misses, and score the better for it.
    """
    tags = source_tags(reports)
    unnamed = [tag.key for tag in tags if not flags.columns.isin([tag.key, *tag.categories]).any()]
    tagged_rows = pd.Index([row for tag in tags for row in tag.rows])
    is_one_of_many = tagged_rows.is_unique and flags.sum(axis="columns").eq(1).all()
    return flags.assign(**dict.fromkeys(unnamed, 0.0)) if is_one_of_many and len(unnamed) < len(tags) else flags


def _answers(chances: pd.DataFrame, verdicts: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    """Decide yes or no for each line and label, and tell whether that is always the likeliest label alone."""
    answered = chances.dropna(how="all").to_numpy()
    is_single = len(answered) > 0 and adds_up(answered)
    usual = pd.DataFrame(likeliest(chances.to_numpy()), chances.index, chances.columns) if is_single else chances >= 0.5
    said_yes = verdicts.fillna(usual.astype(float)) >= 0.5
    return said_yes, is_single and said_yes.equals(usual)


def _threshold(chance: "pd.Series[float]", said_yes: "pd.Series[bool]") -> float:
    fits_a_half = said_yes.eq(chance >= 0.5).all() or not chance[said_yes].count()
    return 0.5 if fits_a_half else float(chance[said_yes].min())


def _lines_of(reports: pd.DataFrame, cells: pd.DataFrame, name: str) -> "pd.Series[float]":
    """Find the line of the file that speaks of each report, by id or else by text; NaN where none does."""
    texts = next((text_keys(cells[column]) for column in _TEXT_COLUMNS if column in cells), None)
    if "id" in cells:
        ids = cells["id"].map(unguard).map(source_id)
        ids = ids[ids.isin(reports[col.ID])]
        if ids.duplicated().any():
            raise SafeCityError(f"Line {ids.duplicated().idxmax()} of {name} repeats an id; give each report one row.")
        lines = reports[col.ID].map(pd.Series(ids.index, ids)).astype(float)
        # Another source can give the same ids to other stories.
        if texts is None or (
            len(ids) and text_keys(reports[col.TEXT]).eq(lines.map(texts))[lines.notna()].mean() > 0.9
        ):
            return lines
    if texts is None:
        raise SafeCityError(f"{name} needs an id or a text column, to tell which report each row speaks of.")
    texts = texts[texts != ""].drop_duplicates()
    return text_keys(reports[col.TEXT]).map(pd.Series(texts.index, texts)).astype(float)


def _numbers(column: "pd.Series[str]", name: str) -> "pd.Series[float]":
    numbers = pd.to_numeric(column.str.lower().replace(_WORDS).str.replace(",", "."), errors="coerce").astype(float)
    if (wrong := (column != "") & ~numbers.between(0, 1)).any():
        raise SafeCityError(f"Line {wrong.idxmax()} of {name} has a {column.name} that is not a number from 0 to 1.")
    return numbers
