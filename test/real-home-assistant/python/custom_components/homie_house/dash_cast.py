"""A stand-in for the DashCast custom integration, with its service's schema."""

import probatio
from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.helpers import config_validation as cv

from .device import Device

LOAD_URL_SCHEMA = probatio.Schema(
    {
        probatio.Required("entity_id"): cv.entity_ids,
        probatio.Required("url"): cv.string,
        probatio.Optional("force"): cv.boolean,
        probatio.Optional("reload_seconds"): cv.positive_int,
    }
)


def set_up_dash_cast(hass: HomeAssistant, screens: dict[str, Device]) -> None:
    """Add `dash_cast.load_url`, which like the real one passes over a screen that is not connected."""

    @callback
    def load_url(call: ServiceCall) -> None:
        data = {key: value for key, value in call.data.items() if key != "entity_id"}
        for entity_id in call.data["entity_id"]:
            if (screen := screens.get(entity_id)) and screen.available:
                screen.obey("load_url", data, "idle", app_id="84912283", app_name="DashCast")

    hass.services.async_register("dash_cast", "load_url", load_url, LOAD_URL_SCHEMA)
