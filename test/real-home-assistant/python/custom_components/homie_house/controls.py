"""Entities that hold one value, or do one thing."""

import io
import wave
from typing import Any, override

from homeassistant.components.button import ButtonEntity
from homeassistant.components.notify import NotifyEntity, NotifyEntityFeature
from homeassistant.components.number import NumberEntity
from homeassistant.components.scene import Scene as SceneEntity
from homeassistant.components.select import SelectEntity
from homeassistant.components.switch import SwitchEntity
from homeassistant.components.text import TextEntity
from homeassistant.components.tts import TextToSpeechEntity, TtsAudioType
from homeassistant.core import State
from homeassistant.helpers.state import async_reproduce_state

from .device import Device, OnOff


class Switch(OnOff, SwitchEntity):
    """A switch or a plug."""


class Button(Device, ButtonEntity):
    """A button."""

    @override
    async def async_press(self) -> None:
        self.obey("press", {})


class Number(Device, NumberEntity):
    """A number within a range."""

    NATIVE = (
        "min:native_min_value max:native_max_value step:native_step mode "
        "unit_of_measurement:native_unit_of_measurement"
    )

    @override
    def take_state(self, state: str) -> None:
        self._attr_native_value = float(state)

    @override
    async def async_set_native_value(self, value: float) -> None:
        self.obey("set_value", {"value": value}, str(value))


class Select(Device, SelectEntity):
    """One of several options."""

    NATIVE = "options"

    @override
    def take_state(self, state: str) -> None:
        self._attr_current_option = state

    @override
    async def async_select_option(self, option: str) -> None:
        self.obey("select_option", {"option": option}, option)


class Text(Device, TextEntity):
    """A line of text."""

    NATIVE = "min:native_min max:native_max mode pattern"

    @override
    def take_state(self, state: str) -> None:
        self._attr_native_value = state

    @override
    async def async_set_value(self, value: str) -> None:
        self.obey("set_value", {"value": value}, value)


class Notifier(Device, NotifyEntity):
    """A phone."""

    FEATURES = NotifyEntityFeature

    @override
    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.obey("send_message", {"message": message, "title": title})


class Scene(Device, SceneEntity):
    """Puts its members in the states of `scene`, or turns them on."""

    @override
    async def async_activate(self, **kwargs: Any) -> None:
        self.obey("turn_on", kwargs)
        states = []
        for member in self.spec.get("members", []):
            wanted = self.spec.get("scene", {}).get(member, "on")
            attributes = {"state": wanted} if isinstance(wanted, str) else dict(wanted)
            states.append(State(member, attributes.pop("state", "on"), attributes))
        await async_reproduce_state(self.hass, states, context=self._context)


class Voice(Device, TextToSpeechEntity):
    """Says everything as a tenth of a second of silence."""

    _attr_default_language = "en"
    _attr_supported_languages = ["en"]  # noqa: RUF012

    @override
    async def async_get_tts_audio(self, message: str, language: str, options: dict[str, Any]) -> TtsAudioType:
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            file.setparams((1, 2, 16000, 0, "NONE", "not compressed"))
            file.writeframes(bytes(3200))
        return "wav", sound.getvalue()
