import type { RoomView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { ActionsContext } from "../actions.js";
import { Section, Sheet } from "../pieces.js";
import { count } from "../words.js";
import { Bulb, contentOf, Devices } from "./devices.js";
import { RoomPicture } from "./room-picture.js";
import { ScreenArt } from "./screen-art.js";

const PAGE = 24;
const MOST_BULBS = 5;

export const litIn = ({ lamps }: RoomView): number => lamps.filter(({ brightness }) => brightness > 0).length;

function describeRoom(room: RoomView): string {
  const [lit, offline] = [litIn(room), room.lamps.filter((lamp) => lamp.offline).length];
  const news = [lit > 0 && `${lit} on`, offline > 0 && `${offline} offline`, ...room.players.map(contentOf)];
  return news.filter(Boolean).join(" · ") || (room.floor ?? "Quiet");
}

function Tile({ room }: { room: RoomView }): VNode {
  const { open } = useContext(ActionsContext);
  return useMemo(
    () => (
      <li>
        <button type="button" class="tile" onClick={() => open({ type: "room", id: room.id })}>
          <RoomPicture room={room} />
          <span class="tile-name">
            <b>{room.name}</b>
            {room.lamps.slice(0, MOST_BULBS).map((lamp) => (
              <Bulb key={lamp.id} lamp={lamp} />
            ))}
          </span>
          <small>{describeRoom(room)}</small>
        </button>
      </li>
    ),
    [room],
  );
}

export function Rooms({ rooms }: { rooms: readonly RoomView[] }): VNode {
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(PAGE);
  const isLarge = rooms.length > PAGE;
  const wanted = search.trim().toLowerCase();
  const found = rooms.filter(({ name, floor = "" }) => `${name} ${floor}`.toLowerCase().includes(wanted));
  // In a home too large for one page, what is lit must not be on the next.
  if (isLarge) found.sort((a, b) => Math.sign(litIn(b)) - Math.sign(litIn(a)));
  const lit = rooms.reduce((sum, room) => sum + litIn(room), 0);
  return (
    <Section
      title="Rooms"
      aside={
        <>
          <span class="quiet">{count(lit, "lamp")} on</span>
          {isLarge && (
            <input
              type="search"
              aria-label="Find a room"
              placeholder="Find a room"
              value={search}
              onInput={({ currentTarget }) => setSearch(currentTarget.value)}
            />
          )}
        </>
      }
    >
      {rooms.length === 0 && (
        <p class="quiet">No rooms yet. Add areas in Home Assistant, or rooms to homie.yaml.</p>
      )}
      <ul class="tiles">
        {found.slice(0, most).map((room) => (
          <Tile key={room.id} room={room} />
        ))}
      </ul>
      {found.length > most && (
        <button type="button" class="more" onClick={() => setMost(most + PAGE * 2)}>
          Show more of {count(found.length, "room")}
        </button>
      )}
    </Section>
  );
}

export function RoomSheet({ room, onClose }: { room: RoomView | undefined; onClose: () => void }): VNode {
  return (
    <Sheet title={room?.name ?? "This room is gone"} onClose={onClose}>
      {room && (
        <>
          <div class="framed">
            <RoomPicture room={room} />
          </div>
          <Devices room={room} />
          {room.players.map(
            ({ id, name, view }) =>
              view && (
                <figure key={id} class="framed screen">
                  <ScreenArt view={view} />
                  <figcaption class="unseen">{name}</figcaption>
                </figure>
              ),
          )}
        </>
      )}
    </Sheet>
  );
}
