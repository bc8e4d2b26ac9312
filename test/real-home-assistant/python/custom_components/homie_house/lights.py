"""A lamp that does what it is told."""

from typing import Any, override

from homeassistant.components.light import ColorMode, LightEntity, LightEntityFeature

from .device import Device, Json

COLOR_MODES = {
    "color_temp_kelvin": ColorMode.COLOR_TEMP,
    "hs_color": ColorMode.HS,
    "rgb_color": ColorMode.RGB,
    "rgbw_color": ColorMode.RGBW,
    "rgbww_color": ColorMode.RGBWW,
    "xy_color": ColorMode.XY,
}


class Light(Device, LightEntity):
    """Reports its target at once, whatever the transition."""

    FEATURES = LightEntityFeature
    NATIVE = " ".join(
        [
            "brightness color_mode supported_color_modes effect effect_list",
            "min_color_temp_kelvin max_color_temp_kelvin",
            *COLOR_MODES,
        ]
    )

    @override
    def take_state(self, state: str) -> None:
        self._attr_is_on = state == "on"

    @override
    def apply(self, state: str | None, attributes: Json) -> None:
        modes = [COLOR_MODES[name] for name in attributes if name in COLOR_MODES]
        super().apply(state, {"color_mode": modes[0], **attributes} if modes else attributes)
        self._attr_supported_color_modes = set(self.spec["attributes"]["supported_color_modes"])

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        shown = {name: value for name, value in kwargs.items() if name not in ("transition", "flash")}
        if kelvin := shown.get("color_temp_kelvin"):
            shown["color_temp_kelvin"] = min(
                max(kelvin, self.min_color_temp_kelvin), self.max_color_temp_kelvin
            )
        self.obey("turn_on", kwargs, "on", **shown)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        self.obey("turn_off", kwargs, "off")
