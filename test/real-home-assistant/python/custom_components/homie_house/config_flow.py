"""Home Assistant wants a flow for every domain that owns config entries."""

from homeassistant.config_entries import ConfigFlow

from .house import DOMAIN


class HouseFlow(ConfigFlow, domain=DOMAIN):
    """Has no steps: the house makes its own entries."""
