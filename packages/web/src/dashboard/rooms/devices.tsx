import type { LampView, PlayerView, RoomView } from "@homie/core";
import type { VNode } from "preact";
import { Icon } from "../icons.js";
import { sentenceCase, withoutRoom } from "../words.js";
import { glowOf } from "./room-picture.js";

/** What it plays or shows, if anything. */
export function contentOf({ view, state, title }: PlayerView): string | undefined {
  const shown =
    view && [...view.cards.map(({ kind }) => kind), ...(view.scene ? [view.scene] : [])].join(", ");
  if (shown) return sentenceCase(shown);
  return state === "playing" ? (title ?? "Playing") : undefined;
}

function describePlayer(player: PlayerView): string {
  const content = contentOf(player);
  if (!content) return player.state === "unavailable" ? "Offline" : sentenceCase(player.state);
  return player.kind === "speaker" && player.volume !== undefined
    ? `${content}, at ${player.volume}%`
    : content;
}

export const Bulb = ({ lamp }: { lamp: LampView }): VNode => (
  <i
    class={`bulb ${lamp.offline ? "offline" : lamp.brightness > 0 ? "on" : ""}`}
    style={{ "--lamp": lamp.color, "--glow": glowOf(lamp.brightness) }}
  />
);

export const Devices = ({ room: { name: room, lamps, players } }: { room: RoomView }): VNode => (
  <ul class="devices">
    {lamps.map((lamp) => (
      <li key={lamp.id}>
        <Bulb lamp={lamp} />
        <b>{withoutRoom(lamp.name, room)}</b>
        <span>{lamp.offline ? "Offline" : lamp.brightness > 0 ? `${lamp.brightness}%` : "Off"}</span>
      </li>
    ))}
    {players.map((player) => (
      <li key={player.id}>
        <Icon name={player.kind === "speaker" ? "sound" : "screen"} />
        <b>{withoutRoom(player.name, room)}</b>
        <span>{describePlayer(player)}</span>
      </li>
    ))}
  </ul>
);
