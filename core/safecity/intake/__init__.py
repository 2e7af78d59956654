"""How reports come in when there is no spreadsheet: by hand, from a chat, through a form and from its server."""
