"""The one error that users are meant to see."""


class SafeCityError(Exception):
    """A problem that the user can mend, said in one sentence. Never quote a story: consoles log errors.

    Make the sentence with `msg` wherever an activist's page can meet it. `str(error)` is then that message.
    """
