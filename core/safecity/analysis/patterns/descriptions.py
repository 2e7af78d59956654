"""How a story describes its harasser. The vocabulary is closed, so it holds no name, caste, faith or origin."""

import re

import pandas as pd

from safecity.messages import Message, msg, msg_as
from safecity.reports import columns as col
from safecity.words import word_keys

_MEN = r"m[ae]n|guys?|boys?|uncles?|fellows?|persons?|males?|strangers?|youths?|someone"
_NO_AGE_BEFORE = r"(?<!years )(?<!year )(?<!yrs )(?<!yr )(?<!middle )(?<!teen )"
_ON_A_TWO_WHEELER = msg("someone on a two-wheeler")
_PEOPLE = {
    r"conductors?|khalasi|touts?": msg("a bus or train conductor"),
    r"(?:auto|rickshaw|tempo) ?(?:rickshaw )?(?:drivers?|pullers?|wall?as?)": msg("an auto or rickshaw driver"),
    r"(?:taxi|cab|uber) ?(?:drivers?|wall?as?)": msg("a taxi driver"),
    r"bus drivers?": msg("a bus driver"),
    r"shop ?keepers?|shop owners?|vendors?|hawkers?|sellers?|salesm[ae]n": msg("a shopkeeper or vendor"),
    r"watchm[ae]n|guards?": msg("a guard"),
    r"labou?rers?|construction workers?": msg("a labourer"),
    r"doctors?": msg("a doctor"),
    r"tailors?": msg("a tailor"),
    r"trainers?|instructors?|(?:my|our|sports|gym) coach": msg("a sports coach"),
    r"landlords?|house owners?": msg("a landlord"),
    rf"{_NO_AGE_BEFORE}(?:old|older|elderly|aged|gr[ae]y haired) (?:{_MEN})"
    r"|man (?:of about|in his) (?:fift|sixt|sevent|[567]0)\w*": msg("an older man"),
    rf"middle aged? (?:{_MEN})|man (?:of about|in his) (?:fort|40)\w*": msg("a middle-aged man"),
    rf"drunk(?:en)? (?:{_MEN})|drunkards?|(?:{_MEN}|he|they|who) (?:was|were) drunk": msg("someone drunk"),
    rf"bald (?:\w+ )?(?:{_MEN})": msg("a bald man"),
    rf"tall (?:\w+ )?(?:{_MEN})": msg("a tall man"),
    rf"bearded (?:{_MEN})|(?:with|had) a (?:\w+ )?beard": msg("a bearded man"),
    r"bikers?|motorcyclists?|pillion": _ON_A_TWO_WHEELER,
}
_THINGS = {
    r"(?:motor ?)?bikes?|motor ?cycles?|scoot(?:ers?|y)|two wheelers?|mopeds?|activa": _ON_A_TWO_WHEELER,
    r"(?:bi)?cycles?": msg("someone on a bicycle"),
    r"cars?|suv|jeep": msg("someone in a car"),
    r"van": msg("someone in a van"),
    r"helmets?": msg("someone in a helmet"),
    r"caps?|hat": msg("someone in a cap"),
    r"masks?": msg("someone in a mask"),
    r"jacket|hoodie": msg("someone in a jacket"),
    r"(?:t )?shirt": msg("someone in a shirt"),
    r"(?:sun)?glasses|spectacles": msg("someone in glasses"),
    r"tattoos?": msg("someone with a tattoo"),
    r"scar": msg("someone with a scar"),
}
_COLOURS = {
    str(each): each
    for each in (
        *(msg_as("colour", "red"), msg_as("colour", "blue"), msg_as("colour", "green"), msg_as("colour", "yellow")),
        *(msg_as("colour", "black"), msg_as("colour", "white"), msg_as("colour", "grey"), msg_as("colour", "silver")),
        *(msg_as("colour", "brown"), msg_as("colour", "pink"), msg_as("colour", "orange")),
    )
}
_ROLES = {
    "relative": msg("a relative"),
    "teacher": msg("a teacher"),
    "classmate": msg("a classmate"),
    "friend": msg("a friend"),
    "neighbour": msg("a neighbour"),
    "driver or conductor": msg("a driver or conductor"),
    "work-related": msg("someone from work"),
    "police or guard": msg("a police officer or guard"),
}
BROAD_DESCRIPTIONS = {
    ("one", "young"): msg("a young person acting alone"),
    ("one", "adult"): msg("an adult acting alone"),
    ("several", "young"): msg("a group of young people"),
    ("several", "adult"): msg("a group of adults"),
}
"""By the harassers' number and age, which is all that they tell."""

_PERSON = re.compile(rf"\b(?:({')|('.join(_PEOPLE)}))\b")
# From a word for him to the end of the sentence, or to a word for whoever was harassed: their things are not his.
_ABOUT_HIM = re.compile(rf"\b(?:{_MEN}|he|his|driver)\b(?:(?! (?:i|my|we|our|she|her|girls?|wom[ae]n)\b)[^.])*")
_THING = re.compile(rf"\b(?:({'|'.join(_COLOURS)}) (?:colou?r(?:ed)? )?)?(?:({')|('.join(_THINGS)}))\b")
_PEOPLE_NAMES = list(_PEOPLE.values())
_THING_NAMES = list(_THINGS.values())


def descriptions_in(story: str) -> set[Message]:
    """Read how a story describes its harasser. Each description is the words for it.

    >>> sorted(descriptions_in("An elderly man on a red scooty followed my car. I wore a blue cap."))
    ['an older man', 'someone on a two-wheeler', 'someone on a two-wheeler (colour: red)']
    """
    words = " . ".join(" ".join(word_keys(sentence)) for sentence in re.split(r"[.!?\n]", story))
    descriptions = {_PEOPLE_NAMES[(match.lastindex or 0) - 1] for match in _PERSON.finditer(words)}
    for match in _THING.finditer(" . ".join(_ABOUT_HIM.findall(words))):
        descriptions.add(thing := _THING_NAMES[(match.lastindex or 0) - 2])
        if match[1]:
            # Translators: {description} is such as "someone in a van", and the colour is that of the van.
            descriptions.add(msg("{description} (colour: {colour})", description=thing, colour=_COLOURS[match[1]]))
    return descriptions


def find_descriptions(rows: pd.DataFrame) -> pd.Series:
    """Give an entry for each report and description, from its words and from its role, number and age."""
    told = {story: sorted(descriptions_in(story)) for story in rows[col.TEXT].unique()}
    facts = (rows[name].tolist() for name in (col.TEXT, col.HARASSER_ROLE, col.HARASSER_NUMBER, col.HARASSER_AGE))
    descriptions = [
        [*told[story], _ROLES.get(role), BROAD_DESCRIPTIONS.get((number, age))]
        for story, role, number, age in zip(*facts, strict=True)
    ]
    return pd.Series(descriptions, rows.index, object).explode().dropna()
