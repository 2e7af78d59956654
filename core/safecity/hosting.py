"""Whether the app serves one person on her own computer, or several."""

import os
from ipaddress import ip_address

SHARED_VARIABLE = "SAFECITY_SHARED"
FILE_VARIABLE = "SAFECITY_OPEN"
DESKTOP_VARIABLE = "SAFECITY_FROM_ICON"
"""Set in an app that has no terminal to be stopped from."""


def is_shared(address: str | None) -> bool:
    """Tell whether shared mode is on: it is when asked for, and whenever the server listens beyond loopback.

    >>> [is_shared(address) for address in ("127.0.0.1", "::1", "localhost", "0.0.0.0", "office.example", None)]
    [False, False, False, True, True, True]
    """
    if os.environ.get(SHARED_VARIABLE, "0") not in ("", "0"):
        return True
    try:
        return address != "localhost" and not ip_address(address or "0.0.0.0").is_loopback
    except ValueError:
        return True
