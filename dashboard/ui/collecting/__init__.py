"""The parts of Collect reports: by hand, from a chat, and through a form and its server."""
