"""The one error that users are meant to see."""


class SafeCityError(Exception):
    """A problem that the user can mend, said in one sentence. Never quote a story: consoles log errors.

    Make the sentence with `msg` wherever an activist's page can meet it. `str(error)` is then that message.
    """

    def __init__(self, *sentence: object, hint: str = "") -> None:
        """A `hint` names a command or an option. Commands and tracebacks print it; pages do not."""
        super().__init__(*sentence)
        if hint:
            self.add_note(hint)

    @property
    def with_hint(self) -> str:
        """The sentence and any hint, as a command prints them."""
        return " ".join([str(self), *getattr(self, "__notes__", ())])
