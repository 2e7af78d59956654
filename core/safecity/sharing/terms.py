"""What a brief must say of where its reports came from."""

from safecity.corpus import files
from safecity.sharing.summary import FROM_CORPUS, FROM_SAMPLE

TERMS = {
    FROM_CORPUS: f"Made from the Safecity research corpus. {files.TERMS}",
    FROM_SAMPLE: "Made from an invented sample: a language model wrote these reports and places. None of it happened.",
}
