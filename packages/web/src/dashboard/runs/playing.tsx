import type { FaultView, RoomView, RunView } from "@homie/core";
import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { ActionsContext } from "../actions.js";
import { Icon, type IconName } from "../icons.js";
import { Devices } from "../rooms/devices.js";
import { RoomPicture } from "../rooms/room-picture.js";
import { litIn } from "../rooms/rooms.js";
import { count, sentenceCase } from "../words.js";
import { Reasons, Timeline } from "./timeline.js";

const STEERS = {
  light: ["Dimmer", "Brighter", "Warmer", "Cooler"],
  sound: ["Quieter", "Louder"],
  screen: [],
  further: [],
};

const Stage = ({ room, children }: { room: RoomView | undefined; children: ComponentChildren }): VNode => (
  <div class="stage">
    <div class="stage-picture">{room && <RoomPicture room={room} />}</div>
    <div class="stage-words">{children}</div>
  </div>
);

export function Playing({ run, rooms }: { run: RunView; rooms: readonly RoomView[] }): VNode {
  const { ask } = useContext(ActionsContext);
  const room = rooms.find(({ name }) => name === run.rooms[0]);
  const steer = (text: string) => (): void => void ask({ text, run: run.id });
  const control = (name: string, icon: IconName): VNode => (
    <button type="button" class="round" aria-label={name} title={name} onClick={steer(name)}>
      <Icon name={icon} />
    </button>
  );
  const senses = [...new Set(run.lanes.map(({ sense }) => sense))];
  const state = run.state === "playing" ? sentenceCase(run.phase) : sentenceCase(run.state);
  return (
    <section class="playing card" aria-label={run.title}>
      <Stage room={room}>
        <p class="eyebrow">
          {run.rooms.join(" and ")} · {state}
          {run.speed > 1 && ` · ${run.speed}× speed`}
        </p>
        <h2>{run.title}</h2>
        {room && <Devices room={room} />}
        <div class="buttons">
          <button type="button" class="primary" onClick={steer("Stop")}>
            <Icon name="stop" />
            Stop
          </button>
          {run.state === "paused" ? control("Resume", "play") : control("Pause", "pause")}
          {run.phases.length > 1 && control("Skip", "skip")}
          {control("Undo", "undo")}
        </div>
      </Stage>
      <div class="playing-body">
        <Timeline picture={run} />
        <div class="steers">
          <div class="buttons" role="group" aria-label="Steer">
            {senses
              .flatMap((sense) => STEERS[sense])
              .map((word) => (
                <button type="button" key={word} onClick={steer(word)}>
                  {word}
                </button>
              ))}
          </div>
          <Reasons picture={run} />
        </div>
      </div>
    </section>
  );
}

/** With nothing playing: the chosen room, or else the brightest. */
export function Resting({
  rooms,
  room: chosen,
}: {
  rooms: readonly RoomView[];
  room: string | undefined;
}): VNode {
  const room = rooms.find(({ name }) => name === chosen) ?? [...rooms].sort((a, b) => litIn(b) - litIn(a))[0];
  const lit = rooms.reduce((sum, each) => sum + litIn(each), 0);
  return (
    <section class="playing card" aria-label="Nothing is playing">
      <Stage room={room}>
        <p class="eyebrow">{room?.name}</p>
        <h2>All is calm</h2>
        {room && <Devices room={room} />}
        <p class="quiet">
          No experience is playing, and{" "}
          {lit === 0 ? "every lamp is off" : `the home has ${count(lit, "lamp")} on`}.
        </p>
      </Stage>
    </section>
  );
}

export function Faults({ faults }: { faults: readonly FaultView[] }): VNode | null {
  const { post } = useContext(ActionsContext);
  if (faults.length === 0) return null;
  return (
    <section class="faults" aria-label="Demo">
      <p>
        <b>This house is a simulation.</b> Break something, and watch the team recover.
      </p>
      <div class="buttons">
        {faults.map(({ id, label }) => (
          <button type="button" key={id} onClick={() => void post(`faults/${id}`)}>
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}
