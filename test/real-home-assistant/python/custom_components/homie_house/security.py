"""Locks, alarms, sirens and cameras."""

from base64 import b64decode
from typing import Any, override

from homeassistant.components.alarm_control_panel import (
    AlarmControlPanelEntity,
    AlarmControlPanelEntityFeature,
    AlarmControlPanelState,
)
from homeassistant.components.camera import Camera as CameraEntity
from homeassistant.components.camera import CameraEntityFeature
from homeassistant.components.lock import LockEntity, LockEntityFeature
from homeassistant.components.siren import SirenEntity, SirenEntityFeature
from homeassistant.exceptions import ServiceValidationError

from .device import Device, Json, OnOff

GREY_PIXEL = b64decode("R0lGODlhAQABAIAAAICAgAAAACwAAAAAAQABAAACAkQBADs=")


class Guarded(Device):
    """Refuses any code but `options.code`, if it has one."""

    def enter(self, service: str, code: str | None, state: str) -> None:
        """Take a state, given the right code."""
        if self.spec.get("options", {}).get("code", code) != code:
            raise ServiceValidationError("Invalid code")
        self.obey(service, {"code": code}, state)


class Lock(Guarded, LockEntity):
    """A door lock."""

    FEATURES = LockEntityFeature

    @override
    def take_state(self, state: str) -> None:
        self._attr_is_locked = state == "locked"
        self._attr_is_open = state == "open"
        self._attr_is_jammed = state == "jammed"

    @override
    async def async_lock(self, **kwargs: Any) -> None:
        self.enter("lock", kwargs.get("code"), "locked")

    @override
    async def async_unlock(self, **kwargs: Any) -> None:
        self.enter("unlock", kwargs.get("code"), "unlocked")

    @override
    async def async_open(self, **kwargs: Any) -> None:
        self.enter("open", kwargs.get("code"), "open")


class Alarm(Guarded, AlarmControlPanelEntity):
    """Arms with no exit delay."""

    FEATURES = AlarmControlPanelEntityFeature
    NATIVE = "code_format changed_by code_arm_required"

    @override
    def take_state(self, state: str) -> None:
        self._attr_alarm_state = AlarmControlPanelState(state) if state in AlarmControlPanelState else None

    @override
    async def async_alarm_disarm(self, code: str | None = None) -> None:
        self.enter("alarm_disarm", code, "disarmed")

    @override
    async def async_alarm_trigger(self, code: str | None = None) -> None:
        self.enter("alarm_trigger", code, "triggered")

    @override
    async def async_alarm_arm_home(self, code: str | None = None) -> None:
        self.enter("alarm_arm_home", code, "armed_home")

    @override
    async def async_alarm_arm_away(self, code: str | None = None) -> None:
        self.enter("alarm_arm_away", code, "armed_away")

    @override
    async def async_alarm_arm_night(self, code: str | None = None) -> None:
        self.enter("alarm_arm_night", code, "armed_night")

    @override
    async def async_alarm_arm_vacation(self, code: str | None = None) -> None:
        self.enter("alarm_arm_vacation", code, "armed_vacation")

    @override
    async def async_alarm_arm_custom_bypass(self, code: str | None = None) -> None:
        self.enter("alarm_arm_custom_bypass", code, "armed_custom_bypass")


class Siren(OnOff, SirenEntity):
    """A siren."""

    FEATURES = SirenEntityFeature
    NATIVE = "available_tones"
    _attr_available_tones = None


class Camera(Device, CameraEntity):
    """Gives a picture through Home Assistant's own proxy."""

    FEATURES = CameraEntityFeature

    def __init__(self, spec: Json, log: list[Json]) -> None:
        """Set up both halves."""
        CameraEntity.__init__(self)
        self.content_type = "image/gif"
        super().__init__(spec, log)

    @override
    def async_update_token(self) -> None:
        """Keep the simulator's token, so that the two can be compared."""
        self.access_tokens.append("simulated")

    @override
    def take_state(self, state: str) -> None:
        self._attr_is_recording = state == "recording"
        self._attr_is_streaming = state == "streaming"

    @override
    async def async_camera_image(self, width: int | None = None, height: int | None = None) -> bytes:
        return GREY_PIXEL
