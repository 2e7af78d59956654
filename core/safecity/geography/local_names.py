"""Towns' names in the reader's language."""

from safecity.messages import Message


def town_name(name: str) -> Message:
    """Name a city or town. Its English is the name as given."""
    return Message(lambda language: name)
