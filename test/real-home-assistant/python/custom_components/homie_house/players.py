"""A speaker or a screen, with a library of the playlists that the home file names."""

from typing import Any, override

from homeassistant.components.media_player import (
    BrowseError,
    BrowseMedia,
    MediaPlayerEntity,
    MediaPlayerEntityFeature,
    MediaPlayerState,
    RepeatMode,
    SearchMedia,
    SearchMediaQuery,
)
from homeassistant.util import slugify

from .device import Device, Json

NO_MEDIA = dict.fromkeys(("media_content_id", "media_content_type", "media_title", "app_id", "app_name"))


def item(title: str, content_id: str, children: list[BrowseMedia] | None = None) -> BrowseMedia:
    """Make a playlist or, given children, a folder."""
    kind = "playlist" if children is None else "directory"
    return BrowseMedia(
        title=title,
        media_class=kind,
        media_content_type=kind,
        media_content_id=content_id,
        can_play=children is None,
        can_expand=children is not None,
        children=children,
    )


class Player(Device, MediaPlayerEntity):
    """Fetches nothing and makes no sound."""

    FEATURES = MediaPlayerEntityFeature
    NATIVE = (
        "volume_level is_volume_muted media_content_id media_content_type media_title media_artist "
        "media_album_name media_duration media_position media_track app_id app_name shuffle repeat "
        "source source_list sound_mode sound_mode_list group_members"
    )

    @override
    def take_state(self, state: str) -> None:
        self._attr_state = MediaPlayerState(state) if state in MediaPlayerState else None

    def playlists(self) -> list[BrowseMedia]:
        """List the library."""
        return [
            item(title, f"library://playlist/{slugify(title)}") for title in self.spec.get("playlists", [])
        ]

    @override
    async def async_turn_on(self) -> None:
        self.obey("turn_on", {}, "idle" if self.state == "off" else None)

    @override
    async def async_turn_off(self) -> None:
        self.obey("turn_off", {}, "off", **NO_MEDIA)

    @override
    async def async_media_play(self) -> None:
        self.obey("media_play", {}, "playing")

    @override
    async def async_media_pause(self) -> None:
        self.obey("media_pause", {}, "paused")

    @override
    async def async_media_stop(self) -> None:
        self.obey("media_stop", {}, "idle", **NO_MEDIA)

    @override
    async def async_media_next_track(self) -> None:
        self.obey("media_next_track", {}, media_track=(self.media_track or 1) + 1)

    @override
    async def async_media_previous_track(self) -> None:
        self.obey("media_previous_track", {}, media_track=max(1, (self.media_track or 1) - 1))

    @override
    async def async_media_seek(self, position: float) -> None:
        self.obey("media_seek", {"seek_position": position}, media_position=position)

    @override
    async def async_set_volume_level(self, volume: float) -> None:
        self.obey("volume_set", {"volume_level": volume}, volume_level=volume)

    @override
    async def async_mute_volume(self, mute: bool) -> None:
        self.obey("volume_mute", {"is_volume_muted": mute}, is_volume_muted=mute)

    @override
    async def async_set_shuffle(self, shuffle: bool) -> None:
        self.obey("shuffle_set", {"shuffle": shuffle}, shuffle=shuffle)

    @override
    async def async_set_repeat(self, repeat: RepeatMode) -> None:
        self.obey("repeat_set", {"repeat": repeat}, repeat=repeat)

    @override
    async def async_select_source(self, source: str) -> None:
        self.obey("select_source", {"source": source}, source=source)

    @override
    async def async_select_sound_mode(self, sound_mode: str) -> None:
        self.obey("select_sound_mode", {"sound_mode": sound_mode}, sound_mode=sound_mode)

    @override
    async def async_join_players(self, group_members: list[str]) -> None:
        joined = [self.entity_id, *group_members]
        self._show(group_members, None, {"group_members": joined})
        self.obey("join", {"group_members": group_members}, group_members=joined)

    @override
    async def async_unjoin_player(self) -> None:
        rest = [member for member in self.group_members or [] if member != self.entity_id]
        if (self.group_members or [self.entity_id])[0] != self.entity_id:
            self.apply("idle", NO_MEDIA)
        self.obey("unjoin", {}, group_members=[self.entity_id])
        self._show(rest, None, {"group_members": rest})

    @override
    def obey(self, service: str, data: Json, state: str | None = None, /, **attributes: Any) -> None:
        """Have joined speakers show what their leader plays, as Sonos does."""
        super().obey(service, data, state, **attributes)
        leader, *followers = self.group_members or [self.entity_id]
        if leader == self.entity_id and (state or service == "join"):
            self._show(followers, self.spec["state"], {name: getattr(self, name) for name in NO_MEDIA})

    def _show(self, players: list[str], state: str | None, attributes: Json) -> None:
        for entity_id in players:
            if isinstance(player := self.hass.data["media_player"].get_entity(entity_id), Player):
                player.apply(state, attributes)
                player.async_write_ha_state()

    @override
    async def async_play_media(self, media_type: str, media_id: str, **kwargs: Any) -> None:
        media = {"media_content_id": media_id, "media_content_type": media_type}
        data = {**media, **{key: value for key, value in kwargs.items() if value}}
        if kwargs.get("announce") and MediaPlayerEntityFeature.MEDIA_ANNOUNCE in self.supported_features:
            self.obey("play_media", data)
            return
        titles = [found.title for found in self.playlists() if found.media_content_id == media_id]
        shown = {**NO_MEDIA, **media, "media_title": titles[0] if titles else media_id}
        self.obey("play_media", data, "playing", **shown)

    @override
    async def async_browse_media(
        self, media_content_type: str | None = None, media_content_id: str | None = None
    ) -> BrowseMedia:
        folder = item("Playlists", "library://playlists", self.playlists())
        if media_content_id in (None, "library://"):
            return item("Library", "library://", [folder])
        if media_content_id == folder.media_content_id:
            return folder
        raise BrowseError(f"Media not found: {media_content_id}")

    @override
    async def async_search_media(self, query: SearchMediaQuery) -> SearchMedia:
        words = query.search_query.casefold()
        return SearchMedia(result=[found for found in self.playlists() if words in found.title.casefold()])
