"""The home that is loaded now."""

import logging
from collections import defaultdict
from datetime import timedelta
from types import MappingProxyType

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_platform import EntityPlatform

from . import registries
from .dash_cast import set_up_dash_cast
from .device import Device, Json, note
from .kinds import HELPERS, make_entity
from .mobile_app import remove_phones, set_up_phones

DOMAIN = "homie_house"
LOGGER = logging.getLogger(__name__)


class House:
    """Builds a home, takes it down for the next, and keeps the commands that reached its devices."""

    def __init__(self, hass: HomeAssistant) -> None:
        """Start with no home."""
        self.commands: list[Json] = []
        self._hass = hass
        self._home: Json = {"entities": [], "integrations": []}
        self._platforms: list[EntityPlatform] = []
        self._devices: dict[str, Device] = {}
        hass.bus.async_listen(EVENT_CALL_SERVICE, self._note_call)

    async def load(self, home: Json) -> None:
        """Replace the home."""
        hass = self._hass
        await self._clear()
        if (hass.config.time_zone, hass.config.location_name, hass.config.units.temperature_unit == "°C") != (
            home["time_zone"],
            home["name"],
            home["unit_system"] == "metric",
        ):
            await hass.config.async_update(
                time_zone=home["time_zone"], unit_system=home["unit_system"], location_name=home["name"]
            )
        for area in home["areas"]:
            registries.add_area(hass, area)
        names = {owner["config_entry"] for owner in home["devices"] + home["entities"]}
        home["entry_ids"] = {name: await self._add_entry(name) for name in names}
        home["device_ids"] = registries.add_devices(hass, home["devices"], home["entry_ids"])
        await self._add_entities(home)
        for spec in home["entities"]:
            registries.place_entity(hass, spec)
        if missing := [
            spec["entity_id"] for spec in home["entities"] if not hass.states.get(spec["entity_id"])
        ]:
            raise HomeAssistantError(f"Home Assistant refused {', '.join(missing)}. Its log says why.")

    def snapshot(self) -> Json:
        """Give what must outlast a restart, as real devices do."""
        return {"home": self._home, "commands": self.commands}

    async def restore(self, snapshot: Json) -> None:
        """Bring the entities back. The registries have kept the rest."""
        self.commands.extend(snapshot["commands"])
        await self._add_entities(snapshot["home"])

    def change(self, change: Json) -> None:
        """Change a device as a hand would, or pull its plug."""
        entity_id = change["entity_id"]
        if device := self._devices.get(entity_id):
            device.apply(change.get("state"), change.get("attributes", {}))
            device.set_available(change.get("available", device.available))
            device.async_write_ha_state()
        else:
            raise HomeAssistantError(
                f"{entity_id} is no device. Call a service to change a helper or a group."
            )

    @callback
    def _note_call(self, event: Event) -> None:
        """Note calls to helpers and scripts, whose classes are not ours to listen in."""
        domain, service, data = event.data["domain"], event.data["service"], dict(event.data["service_data"])
        if domain == "script" and self._hass.states.get(f"script.{service}"):
            note(self.commands, f"script.{service}", "turn_on", {"variables": data})
        elif domain == "script" or domain in HELPERS:
            for entity_id in cv.entity_ids(data.get("entity_id", [])):
                note(self.commands, entity_id, service, data)

    async def _add_entry(self, name: str) -> str:
        entry = ConfigEntry(
            domain=DOMAIN,
            title=name,
            data={},
            options={},
            source="user",
            unique_id=None,
            version=1,
            minor_version=1,
            discovery_keys=MappingProxyType({}),
            subentries_data=None,
        )
        await self._hass.config_entries.async_add(entry)
        return entry.entry_id

    async def _add_entities(self, home: Json) -> None:
        hass = self._hass
        self._home = home
        batches: dict[tuple[str, str, str], list[Entity]] = defaultdict(list)
        # A group reads its members as it is added, so groups go last.
        for spec in sorted(home["entities"], key=lambda spec: "members" in spec):
            entity = make_entity(hass, spec, self.commands)
            if isinstance(entity, Device):
                self._devices[entity.entity_id] = entity
            if "device" in spec:
                entity.device_entry = dr.async_get(hass).async_get(home["device_ids"][spec["device"]])
            batches[entity.entity_id.split(".")[0], spec["platform"], spec["config_entry"]].append(entity)
        for (domain, name, entry), entities in batches.items():
            platform = EntityPlatform(
                hass=hass,
                logger=LOGGER,
                domain=domain,
                platform_name=name,
                platform=None,
                scan_interval=timedelta(hours=1),
                entity_namespace=None,
            )
            platform.config_entry = hass.config_entries.async_get_entry(home["entry_ids"][entry])
            platform.async_prepare()
            self._platforms.append(platform)
            await platform.async_add_entities(entities)
        set_up_phones(hass, self._devices)
        if "dash_cast" in home["integrations"]:
            set_up_dash_cast(hass, self._devices)

    async def _clear(self) -> None:
        hass = self._hass
        while self._platforms:
            await self._platforms.pop().async_destroy()
        for entry in hass.config_entries.async_entries(DOMAIN):
            await hass.config_entries.async_remove(entry.entry_id)
        # Home Assistant would give a returning entity the id that a test had renamed it to.
        er.async_get(hass).deleted_entities.clear()
        registries.clear_places(hass)
        if hass.services.has_service("dash_cast", "load_url"):
            hass.services.async_remove("dash_cast", "load_url")
        remove_phones(hass)
        self._devices.clear()
        self.commands.clear()
