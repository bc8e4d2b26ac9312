"""Makes real entities from a home file, and lets a test inspect and disturb them."""

import json
from datetime import timedelta
from pathlib import Path
from typing import Any

import probatio
from homeassistant.auth.const import GROUP_ID_ADMIN, GROUP_ID_USER
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN
from homeassistant.components import websocket_api
from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.start import async_at_start
from homeassistant.helpers.typing import ConfigType

from .device import Json
from .house import DOMAIN, House

CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Make the tokens on the first start, and bring the house back on a later one."""
    house = House(hass)
    saved = Path(hass.config.path("house.json"))
    tokens = Path(hass.config.path("tokens.json"))

    async def start(_: HomeAssistant) -> None:
        if await hass.async_add_executor_job(saved.exists):
            await house.restore(json.loads(await hass.async_add_executor_job(saved.read_text)))

    async def save(_: Event) -> None:
        await hass.async_add_executor_job(saved.write_text, json.dumps(house.snapshot()))

    if not await hass.async_add_executor_job(tokens.exists):
        made = {"token": await make_token(hass, GROUP_ID_ADMIN)}
        made["nonAdminToken"] = await make_token(hass, GROUP_ID_USER)
        await hass.async_add_executor_job(tokens.write_text, json.dumps(made))
    register_commands(hass, house)
    async_at_start(hass, start)
    hass.bus.async_listen_once(EVENT_HOMEASSISTANT_STOP, save)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Accept an entry. It exists only to own devices."""
    return True


async def async_unload_entry(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Let an entry go."""
    return True


async def make_token(hass: HomeAssistant, group: str) -> str:
    """Make a user in the group, and a long-lived token for it."""
    user = await hass.auth.async_create_user(group, group_ids=[group])
    refresh_token = await hass.auth.async_create_refresh_token(
        user,
        client_name="Homie tests",
        token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
        access_token_expiration=timedelta(days=30),
    )
    return hass.auth.async_create_access_token(refresh_token)


def register_commands(hass: HomeAssistant, house: House) -> None:
    """Add the `homie_house/…` WebSocket commands."""

    @websocket_api.websocket_command({probatio.Required("type"): f"{DOMAIN}/load", "home": dict})
    @websocket_api.async_response
    async def load(_: HomeAssistant, connection: websocket_api.ActiveConnection, message: Json) -> None:
        await house.load(message["home"])
        connection.send_result(message["id"])

    change_schema: dict[Any, Any] = {"entity_id": str, "state": str, "attributes": dict, "available": bool}

    @websocket_api.websocket_command({probatio.Required("type"): f"{DOMAIN}/change", **change_schema})
    @callback
    def change(_: HomeAssistant, connection: websocket_api.ActiveConnection, message: Json) -> None:
        house.change(message)
        connection.send_result(message["id"])

    @websocket_api.websocket_command({probatio.Required("type"): f"{DOMAIN}/commands"})
    @callback
    def commands(_: HomeAssistant, connection: websocket_api.ActiveConnection, message: Json) -> None:
        connection.send_result(message["id"], house.commands)

    for command in (load, change, commands):
        websocket_api.async_register_command(hass, command)
