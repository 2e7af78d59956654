"""What the command or Python call that started the app wants each new browser tab to open."""

from dataclasses import dataclass

from safecity.models.checkpoint import Checkpoint
from safecity.workspace.session import Session
from safecity.workspace.uploads import Upload


@dataclass
class Handover:
    """Reports and models, held in memory."""

    upload: Upload | None = None
    checkpoints: tuple[Checkpoint, ...] = ()
    """The first is chosen."""
    model_name: str = ""
    """Or else this one, among those that the app lists itself."""

    def open_in(self, session: Session) -> None:
        """Open them in a session, unless it is one of several people's."""
        if session.shared:
            return
        if self.upload:
            session.open_upload(self.upload)
        names = [session.add_model(checkpoint) for checkpoint in self.checkpoints]
        if chosen := names[0] if names else self.model_name:
            session.use_model(chosen)


HANDOVER = Handover()
"""Filled in before the server starts, in the server's own process."""
