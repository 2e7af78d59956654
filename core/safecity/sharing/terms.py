"""What a brief must say of where its reports came from."""

from safecity.messages import msg
from safecity.sharing.summary import FROM_CORPUS, FROM_SAMPLE

TERMS = {
    FROM_CORPUS: msg(
        "Made from the Safecity research corpus. These are real survivors' stories, published for research only. Ask "
        "Safecity (Red Dot Foundation) for permission before you use them. SafeCity Explorer is not affiliated with "
        "Safecity."
    ),
    FROM_SAMPLE: msg(
        "Made from an invented sample: a language model wrote these reports and places. None of it happened."
    ),
}
