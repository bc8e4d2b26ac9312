"""Start Home Assistant so that it reaches nothing but loopback, and ends with its parent."""

import os
import sys
import threading

from homeassistant import __main__ as entry
from homeassistant import bootstrap
from homeassistant.components.network import util


def exit_with_parent() -> None:
    """Wait for standard input to close, which it does however the parent dies."""
    while os.read(0, 1):
        pass
    os._exit(1)


if __name__ == "__main__":
    bootstrap.DEFAULT_INTEGRATIONS.difference_update({"marketplace", "analytics"})
    setattr(util, "async_get_source_ip", lambda target_ip: "127.0.0.1")  # noqa: B010
    threading.Thread(target=exit_with_parent, daemon=True).start()
    sys.exit(entry.main())
