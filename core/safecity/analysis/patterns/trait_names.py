"""The words for each trait of a harasser."""

from safecity.messages import Message, msg, msg_as

_NAMES = {
    "conductor": msg("a bus or train conductor"),
    "auto_or_rickshaw_driver": msg("an auto or rickshaw driver"),
    "taxi_driver": msg("a taxi driver"),
    "bus_driver": msg("a bus driver"),
    "shopkeeper_or_vendor": msg("a shopkeeper or vendor"),
    "guard": msg("a guard"),
    "labourer": msg("a labourer"),
    "doctor": msg("a doctor"),
    "tailor": msg("a tailor"),
    "coach": msg("a sports coach"),
    "landlord": msg("a landlord"),
    "older_man": msg("an older man"),
    "middle_aged_man": msg("a middle-aged man"),
    "drunk": msg("someone drunk"),
    "bald_man": msg("a bald man"),
    "tall_man": msg("a tall man"),
    "bearded_man": msg("a bearded man"),
    "two_wheeler": msg("someone on a two-wheeler"),
    "bicycle": msg("someone on a bicycle"),
    "car": msg("someone in a car"),
    "van": msg("someone in a van"),
    "helmet": msg("someone in a helmet"),
    "cap": msg("someone in a cap"),
    "mask": msg("someone in a mask"),
    "jacket": msg("someone in a jacket"),
    "shirt": msg("someone in a shirt"),
    "glasses": msg("someone in glasses"),
    "tattoo": msg("someone with a tattoo"),
    "scar": msg("someone with a scar"),
    "one_young": msg("a young person acting alone"),
    "one_adult": msg("an adult acting alone"),
    "several_young": msg("a group of young people"),
    "several_adult": msg("a group of adults"),
    "role:relative": msg("a relative"),
    "role:teacher": msg("a teacher"),
    "role:classmate": msg("a classmate"),
    "role:friend": msg("a friend"),
    "role:neighbour": msg("a neighbour"),
    "role:driver or conductor": msg("a driver or conductor"),
    "role:work-related": msg("someone from work"),
    "role:police or guard": msg("a police officer or guard"),
}
_COLOURS = {
    "red": msg_as("colour", "red"),
    "blue": msg_as("colour", "blue"),
    "green": msg_as("colour", "green"),
    "yellow": msg_as("colour", "yellow"),
    "black": msg_as("colour", "black"),
    "white": msg_as("colour", "white"),
    "grey": msg_as("colour", "grey"),
    "silver": msg_as("colour", "silver"),
    "brown": msg_as("colour", "brown"),
    "pink": msg_as("colour", "pink"),
    "orange": msg_as("colour", "orange"),
}


def trait_in_words(trait: str) -> Message:
    """Word a trait from `find_traits`.

    >>> [trait_in_words(trait) for trait in ("two_wheeler:red", "van", "role:teacher")]
    ['someone on a two-wheeler (colour: red)', 'someone in a van', 'a teacher']
    """
    if trait in _NAMES:
        return _NAMES[trait]
    thing, _, colour = trait.partition(":")
    # Translators: {trait} is such as "someone in a van", and the colour is that of the van.
    return msg("{trait} (colour: {colour})", trait=_NAMES[thing], colour=_COLOURS[colour])
