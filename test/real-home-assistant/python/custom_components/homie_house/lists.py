"""Entities that answer questions: the weather, calendars and to-do lists."""

import uuid
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any, cast, override

from homeassistant.components.calendar import CalendarEntity, CalendarEntityFeature, CalendarEvent
from homeassistant.components.todo import TodoItem, TodoItemStatus, TodoListEntity, TodoListEntityFeature
from homeassistant.components.weather import Forecast, WeatherEntity, WeatherEntityFeature
from homeassistant.core import HomeAssistant
from homeassistant.util import dt

from .device import Device, Json

NATIVE_FORECAST_KEYS = ("temperature", "templow", "wind_speed", "precipitation")


class Weather(Device, WeatherEntity):
    """Forecasts what the home file says, or else more of the same."""

    FEATURES = WeatherEntityFeature
    NATIVE = (
        "humidity temperature:native_temperature temperature_unit:native_temperature_unit "
        "wind_speed:native_wind_speed wind_speed_unit:native_wind_speed_unit"
    )

    @override
    def take_state(self, state: str) -> None:
        self._attr_condition = state

    def forecast(self, kind: str, first: datetime, step: timedelta, count: int) -> list[Forecast]:
        """Date the entries of one kind of forecast."""
        given = self.spec.get("forecast", {})
        now = self.native_temperature or 0
        steady = {"temperature": now} if kind == "hourly" else {"temperature": now + 3, "templow": now - 4}
        entries = ({"daily": given} if isinstance(given, list) else given).get(kind)
        forecast = [
            {"datetime": dt.as_utc(first + index * step).isoformat()}
            | {f"native_{key}" if key in NATIVE_FORECAST_KEYS else key: value for key, value in entry.items()}
            for index, entry in enumerate(entries or [{"condition": self.condition, **steady}] * count)
        ]
        return cast(list[Forecast], forecast)

    @override
    async def async_forecast_daily(self) -> list[Forecast]:
        return self.forecast("daily", dt.start_of_local_day().replace(hour=12), timedelta(days=1), 5)

    @override
    async def async_forecast_hourly(self) -> list[Forecast]:
        hour = dt.utcnow().replace(minute=0, second=0, microsecond=0)
        return self.forecast("hourly", hour, timedelta(hours=1), 24)


def read_moment(text: str, day: date) -> date:
    """Read a date, a time, or a time of day on `day`."""
    if ":" not in text:
        return date.fromisoformat(text)
    if text[2] == ":":
        return dt.as_local(datetime.combine(day, time.fromisoformat(text)))
    return dt.as_local(datetime.fromisoformat(text))


def occurrence(event: Json, day: date) -> CalendarEvent:
    """Make an event of the home file, on `day` if it is one for every day."""
    start = read_moment(event["start"], day)
    length = timedelta(hours=1 if isinstance(start, datetime) else 24)
    end = read_moment(event["end"], day) if "end" in event else start + length
    return CalendarEvent(start, end, event["summary"], event.get("description"), event.get("location"))


class Calendar(Device, CalendarEntity):
    """Holds the home file's events."""

    FEATURES = CalendarEntityFeature

    def between(self, start: datetime, end: datetime) -> list[CalendarEvent]:
        """List the events that overlap the span, in order."""
        days = [dt.as_local(start).date() + timedelta(days=n) for n in range((end - start).days + 2)]
        events = [
            occurrence(event, day)
            for event in self.spec.get("events", [])
            for day in (days if event["start"][2] == ":" else days[:1])
        ]
        during = [e for e in events if e.start_datetime_local < end and e.end_datetime_local > start]
        return sorted(during, key=lambda event: event.start_datetime_local)

    @property
    @override
    def event(self) -> CalendarEvent | None:
        return next(iter(self.between(dt.now(), dt.now() + timedelta(days=30))), None)

    @override
    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        return self.between(start_date, end_date)

    @override
    async def async_create_event(self, **kwargs: Any) -> None:
        times = {"start": kwargs.pop("dtstart").isoformat(), "end": kwargs.pop("dtend").isoformat()}
        self.spec.setdefault("events", []).append(kwargs | times)
        self.obey("create_event", kwargs | times)


class TodoList(Device, TodoListEntity):
    """Holds the home file's items."""

    FEATURES = TodoListEntityFeature

    def __init__(self, spec: Json, log: list[Json]) -> None:
        """Read the items."""
        spec["items"] = spec.get("items") or spec["attributes"].pop("todo_items", [])
        super().__init__(spec, log)
        items = [{"summary": item} if isinstance(item, str) else item for item in spec["items"]]
        self._attr_todo_items = [
            TodoItem(item["summary"], uuid.uuid4().hex, TodoItemStatus(item.get("status", "needs_action")))
            for item in items
        ]

    @override
    async def async_create_todo_item(self, item: TodoItem) -> None:
        self._attr_todo_items = [*(self.todo_items or []), replace(item, uid=uuid.uuid4().hex)]
        self.obey("add_item", {"item": item.summary})

    @override
    async def async_update_todo_item(self, item: TodoItem) -> None:
        self._attr_todo_items = [item if old.uid == item.uid else old for old in self.todo_items or []]
        self.obey("update_item", {"item": item.summary, "status": item.status})

    @override
    async def async_delete_todo_items(self, uids: list[str]) -> None:
        items = self.todo_items or []
        self._attr_todo_items = [item for item in items if item.uid not in uids]
        self.obey("remove_item", {"item": [item.summary for item in items if item.uid in uids]})
