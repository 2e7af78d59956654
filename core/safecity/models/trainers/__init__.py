"""The trainers that `safecity train --kind` chooses from. Each writes a checkpoint."""
