"""The Python API for studying a model. It opens a session, as the app does, and gives the same results as frames."""
