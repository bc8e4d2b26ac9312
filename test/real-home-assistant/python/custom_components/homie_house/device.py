"""What every made-up device shares: it takes its values from a home file, and notes its commands."""

import time
from enum import IntFlag
from typing import Any, ClassVar, override

from homeassistant.const import EntityCategory
from homeassistant.helpers.entity import Entity, ToggleEntity

type Json = dict[str, Any]

COMMON = ("device_class", "icon", "supported_features", "unit_of_measurement")


def note(log: list[Json], entity_id: str, service: str, data: Json) -> None:
    """Note a command in the shape that the simulator's `commands` has."""
    given = {key: value for key, value in data.items() if value is not None and key != "entity_id"}
    log.append({"at": round(time.time() * 1000), "entityId": entity_id, "service": service, "data": given})


class Device(Entity):
    """An entity of any domain. By itself it only shows the state and attributes that it is given."""

    _attr_should_poll = False
    # The attributes that the domain's own class writes. One with another name there is `shown:own`.
    NATIVE: ClassVar[str] = ""
    FEATURES: ClassVar[type[IntFlag] | None] = None

    def __init__(self, spec: Json, log: list[Json]) -> None:
        """Take the entity's description, which is kept up to date for a restart."""
        self.spec = spec
        self._log = log
        self._native = {name.split(":")[0]: name.split(":")[-1] for name in (*COMMON, *self.NATIVE.split())}
        self.entity_id = spec["entity_id"]
        self._attr_name = spec["name"]
        self._attr_available = spec["available"]
        self._attr_extra_state_attributes = {}
        self._attr_entity_registry_visible_default = not spec.get("hidden")
        if category := spec.get("entity_category"):
            self._attr_entity_category = EntityCategory(category)
        if spec.get("registry", True):
            self._attr_unique_id = self.entity_id
        self.apply(spec["state"], dict(spec["attributes"]))

    def take_state(self, state: str) -> None:
        """Set whatever the domain's class derives its state from."""
        self._attr_state = state

    def apply(self, state: str | None, attributes: Json) -> None:
        """Change the device."""
        self.spec["attributes"].update(attributes)
        for name, value in attributes.items():
            if name == "supported_features" and self.FEATURES:
                self._attr_supported_features = self.FEATURES(value)
            elif name in self._native:
                setattr(self, f"_attr_{self._native[name]}", value)
            else:
                self._attr_extra_state_attributes = {**self._attr_extra_state_attributes, name: value}
        self.spec["state"] = self.spec["state"] if state is None else state
        self.take_state(self.spec["state"])

    def set_available(self, available: bool) -> None:
        """Plug the device in, or pull its plug."""
        self._attr_available = self.spec["available"] = available

    def obey(self, service: str, data: Json, state: str | None = None, /, **attributes: Any) -> None:
        """Note a command, carry it out and report at once."""
        note(self._log, self.entity_id, service, data)
        self.apply(state, attributes)
        self.async_write_ha_state()


class OnOff(Device, ToggleEntity):
    """A device that is on or off."""

    @override
    def take_state(self, state: str) -> None:
        self._attr_is_on = state == "on"

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        self.obey("turn_on", kwargs, "on")

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        self.obey("turn_off", kwargs, "off")
