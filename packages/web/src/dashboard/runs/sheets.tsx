import type { Picture, RoomView, RunView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { ActionsContext } from "../actions.js";
import { call } from "../api.js";
import { RoomSelect } from "../ask-box.js";
import { useLoaded } from "../hooks.js";
import { Icon } from "../icons.js";
import { Sheet, Waiting } from "../pieces.js";
import { Reasons, Timeline } from "./timeline.js";

const DEMO_SPEED = 20;

interface PreviewProps {
  text: string;
  rooms: readonly RoomView[];
  room: string | undefined;
  isDemo: boolean;
  onClose: () => void;
}

export function PreviewSheet({ text, rooms, room: first, isDemo, onClose }: PreviewProps): VNode {
  const { ask } = useContext(ActionsContext);
  const [room, setRoom] = useState(first);
  const { value, problem } = useLoaded(() => call<Picture>("POST", "previews", { text, room }), room ?? "");
  const play = (speed?: number) => (): void => {
    onClose();
    void ask({ text, room, speed }).then(() => scrollTo(0, 0));
  };
  return (
    <Sheet title={value ? `${value.title} in ${value.rooms.join(" and ")}` : text} onClose={onClose}>
      {value ? (
        <>
          <p class="quiet">A preview. Nothing has changed yet.</p>
          <Timeline picture={value} />
          <Reasons picture={value} />
        </>
      ) : (
        <Waiting problem={problem} />
      )}
      <div class="buttons end">
        <RoomSelect rooms={rooms} room={room} onRoom={(name) => setRoom(name || undefined)} />
        {isDemo && (
          <button type="button" disabled={!value} onClick={play(DEMO_SPEED)}>
            Play at {DEMO_SPEED}×
          </button>
        )}
        <button type="button" class="primary" disabled={!value} onClick={play()}>
          <Icon name="play" />
          Play
        </button>
      </div>
    </Sheet>
  );
}

export function PastRunSheet({ id, onClose }: { id: string; onClose: () => void }): VNode {
  const { value, problem } = useLoaded(() => call<RunView>("GET", `runs/${id}`), id);
  return (
    <Sheet title={value?.title ?? "Past run"} onClose={onClose}>
      {value ? (
        <>
          <Timeline picture={value} />
          <p class="summary">{value.summary}</p>
        </>
      ) : (
        <Waiting problem={problem} />
      )}
    </Sheet>
  );
}
