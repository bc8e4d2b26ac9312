"""Chooses an entity's class. Groups, helpers and scripts are Home Assistant's own."""

from collections.abc import Callable

from homeassistant.components.counter import Counter
from homeassistant.components.group.cover import CoverGroup
from homeassistant.components.group.light import LightGroup
from homeassistant.components.group.lock import LockGroup
from homeassistant.components.group.media_player import MediaPlayerGroup
from homeassistant.components.group.switch import SwitchGroup
from homeassistant.components.input_boolean import InputBoolean
from homeassistant.components.input_button import InputButton
from homeassistant.components.input_number import InputNumber
from homeassistant.components.input_select import InputSelect
from homeassistant.components.input_text import InputText
from homeassistant.components.script.config import SCRIPT_ENTITY_SCHEMA
from homeassistant.components.script.entity import ScriptEntity
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity import Entity

from . import air, controls, lights, lists, movers, players, security
from .device import Device, Json

DEVICES: dict[str, type[Device]] = {
    "alarm_control_panel": security.Alarm,
    "button": controls.Button,
    "calendar": lists.Calendar,
    "camera": security.Camera,
    "climate": air.Climate,
    "cover": movers.Cover,
    "fan": air.Fan,
    "humidifier": air.Humidifier,
    "lawn_mower": movers.Mower,
    "light": lights.Light,
    "lock": security.Lock,
    "media_player": players.Player,
    "notify": controls.Notifier,
    "number": controls.Number,
    "scene": controls.Scene,
    "select": controls.Select,
    "siren": security.Siren,
    "switch": controls.Switch,
    "text": controls.Text,
    "todo": lists.TodoList,
    "tts": controls.Voice,
    "vacuum": movers.Vacuum,
    "valve": movers.Valve,
    "water_heater": air.WaterHeater,
    "weather": lists.Weather,
}

# Each takes a unique id, a name and the members.
GROUPS: dict[str, Callable[[str, str, list[str]], Entity]] = {
    "cover": CoverGroup,
    "light": lambda unique_id, name, members: LightGroup(unique_id, name, members, False),
    "lock": LockGroup,
    "media_player": MediaPlayerGroup,
    "switch": lambda unique_id, name, members: SwitchGroup(unique_id, name, members, False),
}

# Each takes the helper's configuration and its state.
HELPERS: dict[str, Callable[[Json, str], Entity]] = {
    "counter": lambda config, state: Counter.from_yaml(
        {"step": 1, "minimum": None, "maximum": None, **config, "initial": int(state), "restore": False}
    ),
    "input_boolean": lambda config, state: InputBoolean.from_yaml(config | {"initial": state == "on"}),
    "input_button": lambda config, _: InputButton.from_yaml(config),
    "input_number": lambda config, state: InputNumber.from_yaml(config | {"initial": float(state)}),
    "input_select": lambda config, state: InputSelect.from_yaml(config | {"initial": state}),
    "input_text": lambda config, state: InputText.from_yaml(config | {"initial": state}),
}


def make_entity(hass: HomeAssistant, spec: Json, log: list[Json]) -> Entity:
    """Make the entity that a home file describes."""
    domain, object_id = spec["entity_id"].split(".")
    entity: Entity
    if domain in GROUPS and "members" in spec:
        entity = GROUPS[domain](spec["entity_id"], spec["name"], spec["members"])
    elif domain in HELPERS:
        entity = HELPERS[domain]({**spec["attributes"], "id": object_id, "name": spec["name"]}, spec["state"])
    elif domain == "script":
        config = {
            "alias": spec["name"],
            "description": spec.get("description", ""),
            "fields": spec.get("fields", {}),
        }
        entity = ScriptEntity(hass, object_id, SCRIPT_ENTITY_SCHEMA(config | {"sequence": []}), None, None)
    else:
        entity = DEVICES.get(domain, Device)(spec, log)
    entity.entity_id = spec["entity_id"]
    return entity
