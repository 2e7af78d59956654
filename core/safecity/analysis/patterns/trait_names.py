"""The English for each trait of a harasser."""

from safecity.analysis.patterns.traits import ROLE

_NAMES = {
    "conductor": "a conductor",
    "auto_or_rickshaw_driver": "an auto or rickshaw driver",
    "taxi_driver": "a taxi driver",
    "bus_driver": "a bus driver",
    "shopkeeper_or_vendor": "a shopkeeper or vendor",
    "guard": "a guard",
    "labourer": "a labourer",
    "doctor": "a doctor",
    "tailor": "a tailor",
    "coach": "a coach",
    "landlord": "a landlord",
    "older_man": "an older man",
    "middle_aged_man": "a middle-aged man",
    "drunk": "someone drunk",
    "bald_man": "a bald man",
    "tall_man": "a tall man",
    "bearded_man": "a bearded man",
    "two_wheeler": "someone on a {}two-wheeler",
    "bicycle": "someone on a {}bicycle",
    "car": "someone in a {}car",
    "van": "someone in a {}van",
    "helmet": "someone in a {}helmet",
    "cap": "someone in a {}cap",
    "mask": "someone in a {}mask",
    "jacket": "someone in a {}jacket",
    "shirt": "someone in a {}shirt",
    "glasses": "someone in {}glasses",
    "tattoo": "someone with a {}tattoo",
    "scar": "someone with a {}scar",
    "one_young": "a young person acting alone",
    "one_adult": "an adult acting alone",
    "several_young": "a group of young people",
    "several_adult": "a group of adults",
    "role:work-related": "someone from work",
    "role:police or guard": "a police officer or guard",
}


def trait_in_words(trait: str) -> str:
    """Word a trait from `find_traits`.

    >>> [trait_in_words(trait) for trait in ("two_wheeler:red", "van", "role:teacher")]
    ['someone on a red two-wheeler', 'someone in a van', 'a teacher']
    """
    if trait.startswith(ROLE):
        return _NAMES.get(trait, f"a {trait.removeprefix(ROLE)}")
    thing, _, colour = trait.partition(":")
    return _NAMES[thing].format(colour and f"{colour} ")
