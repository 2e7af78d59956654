"""How far to trust the model in each language, in sentences."""

from collections.abc import Collection

from safecity.analysis.trust import ENOUGH_STORIES, Agreement
from safecity.languages import ENGLISH, UNKNOWN, language_name
from safecity.phrases import count, listed, opening

_LANGUAGES_NAMED = 4


def agreement_sentence(agreement: Agreement) -> str:
    """Say how a model agrees with people in one language, and what follows from that.

    >>> agreement_sentence(Agreement("es", 80, checked=12))
    "Spanish, 80 reports: the model's answers are only suggestions until 18 more are tagged or checked."
    """
    head = f"{heading(agreement.language)}, {count(agreement.reports)}:"
    if not agreement.is_measured:
        if agreement.counts:
            return (
                f"{head} the model's answers count, though too few are tagged or checked to say how often it is right."
            )
        missing = ENOUGH_STORIES - agreement.checked
        until = (
            f"{missing} more {'is' if missing == 1 else 'are'}" if missing > 0 else "more with harassment in them are"
        )
        if agreement.reports < ENOUGH_STORIES:
            return rare_languages([agreement])
        return f"{head} the model's answers are only suggestions until {until} tagged or checked."
    if agreement.is_good:
        verdict = "so its answers count"
    elif agreement.counts:
        verdict = "which is poor, so be wary of the predicted counts"
    else:
        verdict = "which is too little better than guessing, so its answers are only suggestions"
    return (
        f"{head} in {agreement.checked:,} tagged or checked stories the model found "
        f"{agreement.both / agreement.tagged:.0%} of what people marked, and people had marked "
        f"{agreement.both / max(agreement.predicted, 1):.0%} of what it found, {verdict}."
    )


def heading(language: str) -> str:
    """Name a language at the start of a line."""
    return "Language not clear" if language == UNKNOWN else opening(language_name(language))


def rare_languages(agreements: Collection[Agreement]) -> str:
    """Say that a model cannot be tested in some languages, each of which has few reports."""
    names = [f"{language_name(each.language)} ({each.reports:,})" for each in agreements]
    if len(names) > _LANGUAGES_NAMED:
        names[_LANGUAGES_NAMED - 1 :] = ["other languages"]
    return (
        f"There are too few reports in {listed(names)} to test the model on. Its answers for them are only "
        "suggestions, and in no count."
    )


def one_story_caution(language: str) -> str:
    """Say what to make of a model's reading of one typed story; "" for English."""
    if language == ENGLISH:
        return ""
    return (
        f"This is in {language_name(language)}. The model has been measured on real stories only in English, so take "
        "its reading as a suggestion."
    )
