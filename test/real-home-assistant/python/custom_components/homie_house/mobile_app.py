"""A stand-in for the companion app's notify services, with Home Assistant's own schema for them."""

from functools import partial

from homeassistant.components.notify.const import NOTIFY_SERVICE_SCHEMA
from homeassistant.core import HomeAssistant, ServiceCall
from homeassistant.util import slugify

from .device import Device

PREFIX = "mobile_app_"


async def deliver(phone: Device, call: ServiceCall) -> None:
    """Note the message as the phone's."""
    phone.obey("send_message", dict(call.data))


def set_up_phones(hass: HomeAssistant, devices: dict[str, Device]) -> None:
    """Add a service for each phone, which unlike its entity takes `data`."""
    for entity_id, phone in devices.items():
        if entity_id.startswith("notify.") and phone.spec["platform"] == "mobile_app":
            service = PREFIX + slugify(phone.spec["name"])
            hass.services.async_register("notify", service, partial(deliver, phone), NOTIFY_SERVICE_SCHEMA)


def remove_phones(hass: HomeAssistant) -> None:
    """Take those services away."""
    for service in hass.services.async_services_for_domain("notify"):
        if service.startswith(PREFIX):
            hass.services.async_remove("notify", service)
