"""How far to trust the model in each language, in sentences."""

from collections.abc import Collection

import pandas as pd

from safecity.analysis.trust import ENOUGH_STORIES, ENOUGH_TAGS, Agreement, Trust
from safecity.languages import ENGLISH, UNKNOWN, language_name
from safecity.phrases import count, listed, opening, percent
from safecity.reports.categories import Categories

_LANGUAGES_NAMED, _CATEGORIES_NAMED = 4, 5


def trust_sentences(trust: Trust, categories: Categories) -> str:
    """Say which of a model's answers count in one language, and why."""
    if trust.language != ENGLISH and trust.reports < ENOUGH_STORIES:
        return rare_languages([trust])
    head, overall = f"{heading(trust.language)}, {count(trust.reports)}:", trust.overall
    counting = [name for name in trust.categories if trust.counts(name)]
    poor = [name for name, each in trust.categories.items() if each.is_measured and not each.is_good]
    if trust.all_count:
        said = [f"{head} the model's answers count."]
    elif counting:
        said = [f"{head} the model's answers count for {_named(counting, categories)}. The rest are only suggestions."]
    elif (missing := ENOUGH_STORIES - overall.checked) > 0:
        return f"{head} the model's answers are only suggestions. Tag or check at least {missing} more to test it."
    else:
        said = [f"{head} the model's answers are only suggestions."]
    if overall.is_measured:
        said.append(
            f"In {overall.checked:,} tagged or checked stories it found {percent(overall.both, overall.tagged)} of "
            f"what people marked. People had marked {percent(overall.both, overall.predicted)} of what it found."
        )
    elif trust.all_count:
        said.append("Too few are tagged or checked to say how often it is right.")
    if overall.is_measured and (unseen := [name for name in counting if not trust.categories[name].checked]):
        said.append(f"No tag here tests it on {_named(unseen, categories)}.")
    if poor:
        said.append(f"It agrees too little with people on {_named(poor, categories)}.")
    if trust.untested and not trust.all_count:
        said.append(f"A category is tested once people have marked it in {ENOUGH_TAGS} stories.")
    if trust.language != ENGLISH:
        verdict = "counts" if trust.tells_circumstances else "does not count"
        said.append(f"Its reading of who, where and when {verdict}.")
    return " ".join(said)


def _named(names: list[str], categories: Categories) -> str:
    words = [categories.in_words(name) for name in names]
    if len(words) > _CATEGORIES_NAMED:
        words[_CATEGORIES_NAMED - 1 :] = [f"{len(words) - _CATEGORIES_NAMED + 1} other categories"]
    return listed(words)


def trust_table(trust: Trust, categories: Categories) -> pd.DataFrame:
    """Give a line for each category that people have answered for, with the counts that its verdict rests on."""
    lines = [
        (
            categories.label(name),
            f"{each.both:,} of {each.tagged:,}",
            f"{each.both:,} of {each.predicted:,}",
            _verdict(each, counts=trust.counts(name)),
        )
        for name, each in trust.categories.items()
        if each.checked
    ]
    return pd.DataFrame(
        lines, columns=["Category", "Found, of what people marked", "Marked, of what it found", "Result"]
    )


def _verdict(agreement: Agreement, *, counts: bool) -> str:
    if agreement.is_good:
        return "Counts"
    if agreement.is_measured:
        return "Counts, but agrees poorly" if counts else "Suggestions: agrees too little"
    return "Counts, untested here" if counts else "Suggestions: too few to test"


def heading(language: str) -> str:
    """Name a language at the start of a line."""
    return "Language not clear" if language == UNKNOWN else opening(language_name(language))


def rare_languages(languages: Collection[Trust]) -> str:
    """Say that a model cannot be tested in some languages, each of which has few reports."""
    names = [f"{language_name(each.language)} ({each.reports:,})" for each in languages]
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
