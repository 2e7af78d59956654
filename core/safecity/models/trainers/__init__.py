"""The trainers that `safecity train --kind` chooses from. Each gives the files of a checkpoint."""
