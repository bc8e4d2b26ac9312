"""Puts a home's floors, areas, labels and devices in Home Assistant's registries."""

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity, async_should_expose
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import label_registry as lr

from .device import Json


def clear_places(hass: HomeAssistant) -> None:
    """Remove every area, floor and label."""
    for area_id in list(ar.async_get(hass).areas):
        ar.async_get(hass).async_delete(area_id)
    for floor_id in list(fr.async_get(hass).floors):
        fr.async_get(hass).async_delete(floor_id)
    for label_id in list(lr.async_get(hass).labels):
        lr.async_get(hass).async_delete(label_id)


def label_ids(hass: HomeAssistant, owner: Json) -> set[str]:
    """Find or make the labels of an area, a device or an entity."""
    labels = lr.async_get(hass)
    names = owner.get("labels", [])
    return {(labels.async_get_label_by_name(name) or labels.async_create(name)).label_id for name in names}


def add_area(hass: HomeAssistant, area: Json) -> None:
    """Make an area with the file's own id, which Home Assistant takes from its first name."""
    areas, floors = ar.async_get(hass), fr.async_get(hass)
    floor = area.get("floor")
    areas.async_update(
        areas.async_create(area["id"]).id,
        name=area["name"],
        aliases=set(area.get("aliases", [])),
        labels=label_ids(hass, area),
        floor_id=floor and (floors.async_get_floor_by_name(floor) or floors.async_create(floor)).floor_id,
    )


def add_devices(hass: HomeAssistant, devices: list[Json], entry_ids: dict[str, str]) -> dict[str, str]:
    """Make the devices, and give Home Assistant's id for each of the file's."""
    registry = dr.async_get(hass)
    ids: dict[str, str] = {}
    for device in sorted(devices, key=lambda device: ("parent" in device, "via" in device)):
        entry_id = entry_ids[device["config_entry"]]
        identity: Json = {
            "config_entry_id": entry_id,
            "identifiers": {(entry_id, device["id"])},
            "name": device["name"],
        }
        place: Json = {"area_id": device.get("area"), "labels": label_ids(hass, device)}
        if "parent" in device:
            ids[device["id"]] = registry.async_get_or_create_child(
                **identity, parent_device_id=ids[device["parent"]]
            ).id
            registry.async_update_child_device(ids[device["id"]], **place)
        else:
            ids[device["id"]] = registry.async_get_or_create(
                **identity,
                manufacturer=device.get("manufacturer"),
                model=device.get("model"),
                via_device_id=ids.get(device.get("via", "")),
            ).id
            registry.async_update_device(ids[device["id"]], **place)
    return ids


def place_entity(hass: HomeAssistant, spec: Json) -> None:
    """Set what a person would set of an entity in Home Assistant's pages."""
    registry = er.async_get(hass)
    if entry := registry.async_get(spec["entity_id"]):
        area_id = spec.get("area")
        # An entity that is named as its device is may have no area of its own.
        if area_id and entry.device_id and entry.original_name_unprefixed == "":
            dr.async_get(hass).async_update_device(entry.device_id, area_id=area_id)
            area_id = None
        registry.async_update_entity(
            spec["entity_id"],
            area_id=area_id,
            aliases=[er.COMPUTED_NAME if alias is None else alias for alias in spec["aliases"]],
            labels=label_ids(hass, spec),
            hidden_by=er.RegistryEntryHider.USER if spec.get("hidden") else None,
        )
    if "exposed" in spec:
        async_expose_entity(hass, "conversation", spec["entity_id"], spec["exposed"])
    else:
        # Asking is what makes Home Assistant choose, and record its choice.
        async_should_expose(hass, "conversation", spec["entity_id"])
