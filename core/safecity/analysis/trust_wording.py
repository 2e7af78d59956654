"""How far to trust the model in each language, in sentences."""

from collections.abc import Collection

import pandas as pd

from safecity.analysis.trust import ENOUGH_STORIES, ENOUGH_TAGS, Agreement, Trust
from safecity.languages import ENGLISH, UNKNOWN, language_name
from safecity.messages import NOTHING, Message, msg, msg_as, plural
from safecity.phrases import listed, opening, percent, report_count, sentences
from safecity.reports.categories import Categories

_LANGUAGES_NAMED = 4
_CATEGORIES_NAMED = 5


def trust_sentences(trust: Trust, categories: Categories) -> Message:
    """Say which of a model's answers count in one language, and why."""
    if trust.language != ENGLISH and trust.reports < ENOUGH_STORIES:
        return rare_languages([trust])
    overall = trust.overall
    counting = [name for name in trust.categories if trust.counts(name)]
    poor = [name for name, each in trust.categories.items() if each.is_measured and not each.is_good]
    said = [msg("{name}: {value}.", name=heading(trust.language), value=report_count(trust.reports))]
    if trust.all_count:
        said.append(msg("The model's answers count."))
    elif counting:
        named = _named(counting, categories)
        said.append(msg("The model's answers count for {categories}. The rest are only suggestions.", categories=named))
    else:
        said.append(msg("The model's answers are only suggestions."))
        if (missing := ENOUGH_STORIES - overall.checked) > 0:
            return sentences(*said, msg("Tag or check at least {number} more to test it.", number=missing))
    if overall.is_measured:
        said.append(_agreement_in_words(overall))
    elif trust.all_count:
        said.append(msg("Too few are tagged or checked to say how often it is right."))
    if overall.is_measured and (unseen := [name for name in counting if not trust.categories[name].checked]):
        said.append(msg("No tag here tests it on {categories}.", categories=_named(unseen, categories)))
    if poor:
        said.append(msg("It agrees too little with people on {categories}.", categories=_named(poor, categories)))
    if trust.untested and not trust.all_count:
        said.append(msg("To be tested, a category must be tagged in {reports}.", reports=report_count(ENOUGH_TAGS)))
    if not trust.tells_circumstances:
        said.append(msg("Its reading of who, where and when does not count."))
    elif trust.language != ENGLISH:
        said.append(msg("Its reading of who, where and when counts."))
    return sentences(*said)


def _agreement_in_words(agreement: Agreement) -> Message:
    return plural(
        "In {count} checked story it found {found} of what people tagged. People tagged {right} of what it found.",
        "In {count} checked stories it found {found} of what people tagged. People tagged {right} of what it found.",
        agreement.checked,
        found=percent(agreement.both, agreement.tagged),
        right=percent(agreement.both, agreement.predicted),
    )


def _named(names: list[str], categories: Categories) -> Message:
    words = [categories.in_words(name) for name in names]
    if len(words) > _CATEGORIES_NAMED:
        rest = len(words) - _CATEGORIES_NAMED + 1
        words[_CATEGORIES_NAMED - 1 :] = [plural("{count} other category", "{count} other categories", rest)]
    return listed(words)


def trust_table(trust: Trust, categories: Categories) -> pd.DataFrame:
    """Give a line for each category that people have answered for, with the counts that its verdict rests on."""
    lines = [
        (
            categories.label(name),
            msg("{part} of {whole}", part=each.both, whole=each.tagged),
            msg("{part} of {whole}", part=each.both, whole=each.predicted),
            _verdict(each, counts=trust.counts(name)),
        )
        for name, each in trust.categories.items()
        if each.checked
    ]
    headers = msg("Category"), msg("People's tags that it found"), msg("Its finds that people tagged"), msg("Result")
    return pd.DataFrame(lines, columns=pd.Index(headers, dtype=object), dtype=object)


def _verdict(agreement: Agreement, *, counts: bool) -> Message:
    if agreement.is_good:
        return msg_as("the model's answers are counted", "Counts")
    if agreement.is_measured:
        return msg("Counts, but agrees poorly") if counts else msg("Suggestions: agrees too little")
    return msg("Counts, untested here") if counts else msg("Suggestions: too few to test")


def heading(language: str) -> Message:
    """Name a language at the start of a line."""
    return msg("Language not clear") if language == UNKNOWN else opening(language_name(language))


def rare_languages(languages: Collection[Trust]) -> Message:
    """Say that a model cannot be tested in some languages, each of which has few reports."""
    names = [msg("{name} ({number})", name=language_name(each.language), number=each.reports) for each in languages]
    if len(names) > _LANGUAGES_NAMED:
        names[_LANGUAGES_NAMED - 1 :] = [msg("other languages")]
    return msg(
        "There are too few reports in {languages} to test the model on. Its answers for them are only suggestions.",
        languages=listed(names),
    )


def one_story_caution(language: str) -> Message:
    """Say what to make of a model's reading of one typed story; "" for English."""
    if language == ENGLISH:
        return NOTHING
    return msg(
        "This is in {language}. The model was tested on real stories only in English, so take its reading as a "
        "suggestion.",
        language=language_name(language),
    )
