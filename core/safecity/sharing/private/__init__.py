"""The side of a brief that sees reports. Nothing of it is shared but the `Summary` that it fills."""
