"""A copy of the joined corpus in the data folder, which the app opens many times faster than it joins the files."""

import hashlib
from contextlib import suppress

import pandas as pd

from safecity.corpus.files import FILES, download_folder, require_corpus
from safecity.corpus.join import as_corpus, load_corpus
from safecity.errors import SafeCityError
from safecity.paths import atomic_write, file_stamps, private_folder, program_stamp
from safecity.reports.dataset import Dataset

_NAME = "joined.parquet"
_MADE_FROM = "made from"


def load_through_copy() -> Dataset:
    """Read the corpus from the copy, which is made again if it is missing or damaged, or its sources have changed."""
    folder = require_corpus()
    sources = folder.resolve(), file_stamps(folder / name for name in FILES), program_stamp(), pd.__version__
    made_from = hashlib.sha256(repr(sources).encode()).hexdigest()
    with suppress(OSError, ValueError):
        reports = pd.read_parquet(download_folder() / _NAME, page_checksum_verification=True)
        if reports.attrs.pop(_MADE_FROM, None) == made_from:
            return as_corpus(reports)
    corpus = load_corpus(folder)
    stamped = corpus.reports.copy(deep=False)
    stamped.attrs[_MADE_FROM] = made_from
    with suppress(OSError, SafeCityError), atomic_write(private_folder(download_folder().name) / _NAME) as file:
        stamped.to_parquet(file, write_page_checksum=True)
    return corpus
