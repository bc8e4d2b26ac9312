"""Covers, valves and robots. Each arrives at once."""

from typing import Any, override

from homeassistant.components.cover import CoverEntity, CoverEntityFeature
from homeassistant.components.lawn_mower import LawnMowerActivity, LawnMowerEntity, LawnMowerEntityFeature
from homeassistant.components.vacuum import StateVacuumEntity, VacuumActivity, VacuumEntityFeature
from homeassistant.components.valve import ValveEntity, ValveEntityFeature

from .device import Device, Json


class Opening(Device):
    """What a cover and a valve share."""

    def move(self, service: str, data: Json, position: int) -> None:
        """Go to a position, and tell it only if the device has one."""
        shown = {"current_position": position} if "current_position" in self.spec["attributes"] else {}
        self.obey(service, data, "open" if position else "closed", **shown)


class Cover(Opening, CoverEntity):
    """A blind, a curtain, a gate or a garage door."""

    FEATURES = CoverEntityFeature
    NATIVE = "current_position:current_cover_position current_tilt_position:current_cover_tilt_position"

    @override
    def take_state(self, state: str) -> None:
        self._attr_is_closed = state == "closed"
        self._attr_is_opening = state == "opening"
        self._attr_is_closing = state == "closing"

    @override
    async def async_open_cover(self, **kwargs: Any) -> None:
        self.move("open_cover", kwargs, 100)

    @override
    async def async_close_cover(self, **kwargs: Any) -> None:
        self.move("close_cover", kwargs, 0)

    @override
    async def async_set_cover_position(self, **kwargs: Any) -> None:
        self.move("set_cover_position", kwargs, kwargs["position"])

    @override
    async def async_stop_cover(self, **kwargs: Any) -> None:
        self.obey("stop_cover", kwargs)

    @override
    async def async_open_cover_tilt(self, **kwargs: Any) -> None:
        self.obey("open_cover_tilt", kwargs, current_tilt_position=100)

    @override
    async def async_close_cover_tilt(self, **kwargs: Any) -> None:
        self.obey("close_cover_tilt", kwargs, current_tilt_position=0)

    @override
    async def async_set_cover_tilt_position(self, **kwargs: Any) -> None:
        self.obey("set_cover_tilt_position", kwargs, current_tilt_position=kwargs["tilt_position"])


class Valve(Opening, ValveEntity):
    """A water or gas valve."""

    FEATURES = ValveEntityFeature
    NATIVE = "current_position:current_valve_position"

    @override
    def take_state(self, state: str) -> None:
        self._attr_is_closed = state == "closed"
        self._attr_reports_position = "current_position" in self.spec["attributes"]

    @override
    async def async_open_valve(self) -> None:
        self.move("open_valve", {}, 100)

    @override
    async def async_close_valve(self) -> None:
        self.move("close_valve", {}, 0)

    @override
    async def async_set_valve_position(self, position: int) -> None:
        self.move("set_valve_position", {"position": position}, position)

    @override
    async def async_stop_valve(self) -> None:
        self.obey("stop_valve", {})


class Vacuum(Device, StateVacuumEntity):
    """A robot vacuum."""

    FEATURES = VacuumEntityFeature
    NATIVE = "fan_speed fan_speed_list"

    @override
    def take_state(self, state: str) -> None:
        self._attr_activity = VacuumActivity(state) if state in VacuumActivity else None

    @override
    async def async_start(self) -> None:
        self.obey("start", {}, "cleaning")

    @override
    async def async_pause(self) -> None:
        self.obey("pause", {}, "paused")

    @override
    async def async_stop(self, **kwargs: Any) -> None:
        self.obey("stop", kwargs, "idle")

    @override
    async def async_return_to_base(self, **kwargs: Any) -> None:
        self.obey("return_to_base", kwargs, "returning")

    @override
    async def async_clean_spot(self, **kwargs: Any) -> None:
        self.obey("clean_spot", kwargs, "cleaning")

    @override
    async def async_locate(self, **kwargs: Any) -> None:
        self.obey("locate", kwargs)

    @override
    async def async_set_fan_speed(self, fan_speed: str, **kwargs: Any) -> None:
        self.obey("set_fan_speed", {"fan_speed": fan_speed}, fan_speed=fan_speed)


class Mower(Device, LawnMowerEntity):
    """A robot mower."""

    FEATURES = LawnMowerEntityFeature

    @override
    def take_state(self, state: str) -> None:
        self._attr_activity = LawnMowerActivity(state) if state in LawnMowerActivity else None

    @override
    async def async_start_mowing(self) -> None:
        self.obey("start_mowing", {}, "mowing")

    @override
    async def async_pause(self) -> None:
        self.obey("pause", {}, "paused")

    @override
    async def async_dock(self) -> None:
        self.obey("dock", {}, "docked")
