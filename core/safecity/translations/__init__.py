"""The languages that the app and the brief speak: their catalogues, and the list of messages to translate."""
