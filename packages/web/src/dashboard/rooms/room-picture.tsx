import type { PlayerView, RoomView } from "@homie/core";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { type Fitting, fit } from "./fittings.js";
import { furnitureFor, isOutdoors } from "./furniture.js";
import { ScreenArt } from "./screen-art.js";

const SCREEN = { x: 152, y: 58, width: 96, height: 54 };
const WHOLE = { x: -200, y: -100, width: 800, height: 420 };

/** The eye sees a lamp at 10% as far more than a tenth as bright. */
export const glowOf = (brightness: number): number => (brightness / 100) ** 0.38;

function Light({ fitting: { lamp, x, y, beam }, share }: { fitting: Fitting; share: number }): VNode {
  const id = useId();
  return (
    <g class="light" style={{ color: lamp.color, opacity: glowOf(lamp.brightness) }}>
      <radialGradient id={id}>
        {[1, 0.68, 0.4, 0.2, 0.07, 0].map((opacity, index) => (
          <stop offset={index / 5} stop-color="currentColor" stop-opacity={opacity} />
        ))}
      </radialGradient>
      <linearGradient id={`${id}-beam`} x2={0} y2={1}>
        <stop stop-color="currentColor" stop-opacity={0.42} />
        <stop offset={1} stop-color="currentColor" stop-opacity={0} />
      </linearGradient>
      <ellipse cx={x} cy={y + 14} rx={270} ry={220} fill={`url(#${id})`} opacity={share} />
      {beam && <path d={beam} fill={`url(#${id}-beam)`} />}
      <ellipse cx={x} cy={y} rx={beam ? 52 : 110} ry={beam ? 52 : 30} fill={`url(#${id})`} opacity={0.7} />
    </g>
  );
}

function Lamp({ fitting: { lamp, x, y, shade, stand } }: { fitting: Fitting }): VNode {
  return (
    <g class={lamp.offline ? "fitting offline" : "fitting"}>
      <path d={stand} class="back" />
      <path d={shade} class="shade" />
      <g
        class="lit"
        style={{ color: lamp.color, opacity: lamp.brightness > 0 ? 0.8 + glowOf(lamp.brightness) * 0.2 : 0 }}
      >
        <path d={shade} fill="currentColor" />
        <path d={shade} fill="#fff" opacity={0.6} />
      </g>
      {lamp.offline && <path class="cross" d={`M${x - 3} ${y - 5}l6 6m0-6l-6 6`} />}
    </g>
  );
}

function Wall({ screen, outdoors }: { screen: PlayerView | undefined; outdoors: boolean }): VNode {
  if (outdoors) return <path class="moon" d="M300 78a14 14 0 1 1-13-20 11 11 0 0 0 13 20z" />;
  if (!screen) return <path class="window" d="M174 112V84a26 26 0 0 1 52 0v28zM200 58v54M174 88h52" />;
  return (
    <>
      <rect class="bezel" {...SCREEN} rx={1} />
      {screen.view ? (
        <ScreenArt view={screen.view} box={SCREEN} />
      ) : (
        screen.state === "playing" && <rect class="film" {...SCREEN} />
      )}
    </>
  );
}

/** The room as a doll's house, lit by its lamps as they are now. */
export function RoomPicture({ room: { name, lamps, players } }: { room: RoomView }): VNode {
  const fittings = fit(lamps);
  const [back, front] = furnitureFor(name);
  const screens = players.filter(({ kind }) => kind === "screen");
  const speakers = players.filter(({ kind }) => kind === "speaker");
  const lit = fittings.filter(({ lamp }) => lamp.brightness > 0).length;
  return (
    <svg
      class={`room-picture ${lit > 0 ? "is-lit" : ""}`}
      viewBox="0 0 400 220"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <rect class="wall" {...WHOLE} />
      {fittings.map((fitting) => (
        <Light key={fitting.lamp.id} fitting={fitting} share={0.92 / Math.max(1, lit) ** 0.4} />
      ))}
      <rect class="floor" {...WHOLE} y={190} />
      <Wall screen={screens.find(({ view }) => view) ?? screens[0]} outdoors={isOutdoors(name)} />
      <path class="back" d={back} />
      <path class="front" d={front} />
      {speakers.length > 0 && (
        <g>
          <rect class="back" x={66} y={164} width={16} height={28} rx={4} />
          <circle class="front" cx={74} cy={182} r={4.5} />
          <circle class="front" cx={74} cy={171} r={2} />
          {speakers.some(({ state }) => state === "playing") && (
            <g class="waves">
              <path d="M61 174q-3 5 0 10" />
              <path d="M56 170q-6 9 0 18" />
              <path d="M51 166q-9 13 0 26" />
            </g>
          )}
        </g>
      )}
      {fittings.map((fitting) => (
        <Lamp key={fitting.lamp.id} fitting={fitting} />
      ))}
    </svg>
  );
}
