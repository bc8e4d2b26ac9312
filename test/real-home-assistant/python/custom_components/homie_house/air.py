"""Devices that move, warm or wet the air, and the water heater."""

import math
from typing import Any, override

from homeassistant.components.climate import ClimateEntity, ClimateEntityFeature, HVACMode
from homeassistant.components.fan import FanEntity, FanEntityFeature
from homeassistant.components.humidifier import HumidifierEntity, HumidifierEntityFeature
from homeassistant.components.water_heater import WaterHeaterEntity, WaterHeaterEntityFeature

from .device import Device, Json, OnOff


class Fan(Device, FanEntity):
    """Takes the next of its speeds up from the one asked for."""

    FEATURES = FanEntityFeature
    NATIVE = "percentage preset_mode preset_modes oscillating direction:current_direction"

    @override
    def take_state(self, state: str) -> None:
        self._attr_speed_count = round(
            100 / self._attr_extra_state_attributes.pop("percentage_step", 100 / self.speed_count)
        )

    @property
    @override
    def is_on(self) -> bool:
        return bool(self.spec["state"] == "on")

    def spin(self, service: str, data: Json, asked: int) -> None:
        """Run at a speed; 0 is off."""
        percentage = math.ceil(asked * self.speed_count / 100) * 100 // self.speed_count
        self.obey(service, data, "on" if percentage else "off", percentage=percentage)

    @override
    async def async_turn_on(
        self, percentage: int | None = None, preset_mode: str | None = None, **kwargs: Any
    ) -> None:
        self.apply(None, {"preset_mode": preset_mode} if preset_mode else {})
        data = {"percentage": percentage, "preset_mode": preset_mode}
        self.spin("turn_on", data, (self.percentage or 100) if percentage is None else percentage)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        self.spin("turn_off", {}, 0)

    @override
    async def async_set_percentage(self, percentage: int) -> None:
        self.spin("set_percentage", {"percentage": percentage}, percentage)

    @override
    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.obey("set_preset_mode", {"preset_mode": preset_mode}, "on", preset_mode=preset_mode)

    @override
    async def async_oscillate(self, oscillating: bool) -> None:
        self.obey("oscillate", {"oscillating": oscillating}, oscillating=oscillating)

    @override
    async def async_set_direction(self, direction: str) -> None:
        self.obey("set_direction", {"direction": direction}, direction=direction)


class Heated(Device):
    """Speaks the home's own unit, so that no value is converted."""

    @property
    def native_temperature_unit(self) -> str:
        """Give the home's unit."""
        return self.hass.config.units.temperature_unit


class Climate(Heated, ClimateEntity):
    """A thermostat."""

    FEATURES = ClimateEntityFeature
    NATIVE = (
        "hvac_modes hvac_action min_temp max_temp "
        "current_temperature:native_current_temperature temperature:native_target_temperature "
        "target_temp_low:native_target_temperature_low "
        "target_temp_high:native_target_temperature_high "
        "target_temp_step:target_temperature_step humidity:target_humidity min_humidity max_humidity "
        "fan_mode fan_modes preset_mode preset_modes swing_mode swing_modes"
    )
    _attr_fan_mode = _attr_preset_mode = _attr_swing_mode = None
    _attr_fan_modes = _attr_preset_modes = _attr_swing_modes = None
    _attr_native_target_temperature_low = _attr_native_target_temperature_high = None

    @override
    def take_state(self, state: str) -> None:
        self._attr_hvac_mode = HVACMode(state) if state in HVACMode else None

    @override
    async def async_set_hvac_mode(self, hvac_mode: HVACMode) -> None:
        self.obey("set_hvac_mode", {"hvac_mode": hvac_mode}, hvac_mode)

    @override
    async def async_set_temperature(self, **kwargs: Any) -> None:
        targets = {name: value for name, value in kwargs.items() if "temp" in name}
        self.obey("set_temperature", kwargs, kwargs.get("hvac_mode"), **targets)

    @override
    async def async_set_humidity(self, humidity: int) -> None:
        self.obey("set_humidity", {"humidity": humidity}, humidity=humidity)

    @override
    async def async_set_fan_mode(self, fan_mode: str) -> None:
        self.obey("set_fan_mode", {"fan_mode": fan_mode}, fan_mode=fan_mode)

    @override
    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.obey("set_preset_mode", {"preset_mode": preset_mode}, preset_mode=preset_mode)

    @override
    async def async_set_swing_mode(self, swing_mode: str) -> None:
        self.obey("set_swing_mode", {"swing_mode": swing_mode}, swing_mode=swing_mode)


class Humidifier(OnOff, HumidifierEntity):
    """A humidifier or a dehumidifier."""

    FEATURES = HumidifierEntityFeature
    NATIVE = "humidity:target_humidity min_humidity max_humidity mode available_modes"
    _attr_mode = None

    @override
    async def async_set_humidity(self, humidity: int) -> None:
        self.obey("set_humidity", {"humidity": humidity}, humidity=humidity)

    @override
    async def async_set_mode(self, mode: str) -> None:
        self.obey("set_mode", {"mode": mode}, mode=mode)


class WaterHeater(Heated, WaterHeaterEntity):
    """A hot water tank."""

    FEATURES = WaterHeaterEntityFeature
    NATIVE = "temperature:native_target_temperature min_temp max_temp operation_list"

    @override
    def take_state(self, state: str) -> None:
        self._attr_current_operation = state

    @override
    async def async_set_temperature(self, **kwargs: Any) -> None:
        self.obey("set_temperature", kwargs, temperature=kwargs["temperature"])

    @override
    async def async_set_operation_mode(self, operation_mode: str) -> None:
        self.obey("set_operation_mode", {"operation_mode": operation_mode}, operation_mode)

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        self.obey("turn_on", kwargs, "eco")

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        self.obey("turn_off", kwargs, "off")

    @override
    async def async_turn_away_mode_on(self) -> None:
        self._attr_is_away_mode_on = True
        self.obey("set_away_mode", {"away_mode": True})

    @override
    async def async_turn_away_mode_off(self) -> None:
        self._attr_is_away_mode_on = False
        self.obey("set_away_mode", {"away_mode": False})
