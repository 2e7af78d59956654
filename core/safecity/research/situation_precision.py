"""How often each situation's finds are right, from a model's verdicts on corpus stories that the lists never saw."""

import zlib

import pandas as pd

from safecity.analysis.situations import all_situations, find_situations
from safecity.paths import asset
from safecity.reports import columns as col
from safecity.reports.table import text_keys

LEAST_PRECISION = 0.8
FEWEST_JUDGED = 3
MOST_FROM_DEV = 15
TOPPED_UP_TO = 10


def unseen_stories(corpus: pd.DataFrame) -> pd.DataFrame:
    """Select the different stories that may be judged, in a fixed random order: dev, then every third of train.

    The word lists were tuned on the rest of train, so a story that also stands there is left out.
    """
    number = corpus[col.ID].str.extract(r"(\d+)$", expand=False).astype(int)
    keys = text_keys(corpus[col.TEXT])
    is_train = corpus[col.SPLIT] == "train"
    tuned_on = is_train & (number % 3 != 0)
    unseen = corpus[(is_train | (corpus[col.SPLIT] == "dev")) & ~keys.isin(keys[tuned_on])]
    order = unseen.assign(luck=[zlib.crc32(each.encode()) for each in unseen[col.ID]]).sort_values([col.SPLIT, "luck"])
    return order.loc[~keys[order.index].duplicated(), [col.ID, col.SPLIT, col.TEXT]]


def finds_to_judge(corpus: pd.DataFrame, verdicts: pd.DataFrame) -> pd.DataFrame:
    """Give each situation's sample of finds: up to 15 of dev, and where those are under 10, train's to make up 10.

    A story whose verdict is `spent`, because it was used to mend that situation's words, is passed over.
    """
    spent = verdicts[verdicts["spent"] == 1]
    stories = unseen_stories(corpus)
    samples = []
    for key, found in find_situations(stories[col.TEXT], all_situations()).items():
        own = stories[found.fillna(False) & ~stories[col.ID].isin(spent.loc[spent["situation"] == key, col.ID])]
        size = min(max((own[col.SPLIT] == "dev").sum(), TOPPED_UP_TO), MOST_FROM_DEV)
        samples.append(own.head(size).assign(situation=str(key)))
    return pd.concat(samples, ignore_index=True)


def stored_verdicts() -> pd.DataFrame:
    """Give every judged find's `situation` and story `id`, and as 1 or 0 whether it is `right`, and `spent`."""
    return pd.read_csv(asset("situations/verdicts.csv"))


def precision_by_language() -> pd.DataFrame:
    """Count the finds that were `judged` and `right` in the model-written stories of `mixed-languages.csv`."""
    verdicts = pd.read_csv(asset("situations/mixed-verdicts.csv"))
    languages = verdicts[col.ID].str.rpartition("-")[0].rename("language")
    return verdicts.groupby(languages, sort=False).agg(judged=("right", "size"), right=("right", "sum"))


def precision(finds: pd.DataFrame, verdicts: pd.DataFrame) -> pd.DataFrame:
    """Count each situation's finds that were `judged`, `right`, from `dev` and `unjudged`, and say if it `passes`."""
    joined = finds.merge(verdicts, "left", ["situation", col.ID])
    known = joined["right"].notna()
    counts = {"judged": known, "dev": known & joined[col.ID].str.startswith("dev"), "unjudged": ~known}
    table = joined[["right"]].assign(**counts).groupby(joined["situation"]).sum()
    table = table.reindex(list(all_situations()), fill_value=0).astype(int)[["judged", "dev", "right", "unjudged"]]
    share = table["right"] / table["judged"]
    return table.assign(precision=share, passes=(table["judged"] >= FEWEST_JUDGED) & (share >= LEAST_PRECISION))
