import type { Lane, Mark, Picture, RunView } from "@homie/core";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { useNow } from "../hooks.js";
import { Icon } from "../icons.js";
import { glowOf } from "../rooms/room-picture.js";
import { sentenceCase, stopwatch, withoutRoom } from "../words.js";

const LEFT = { by_hand: "by hand", on_request: "left out", offline: "offline" };

const percentOf = (atMs: number, spanMs: number): string =>
  `${Math.min(100, Math.max(0, (atMs / spanMs) * 100)).toFixed(2)}%`;

const planTimeMs = ({ heldAt, originAt, speed }: RunView, nowMs: number): number =>
  Math.max(0, ((heldAt ?? nowMs) - originAt) * speed);

function lightOf({ levels }: Lane, spanMs: number): string {
  const stops = levels.map(({ atMs, percent, color = "#ffffff" }) => {
    const alpha = Math.round(glowOf(percent) * 255);
    return `${color}${alpha.toString(16).padStart(2, "0")} ${percentOf(atMs, spanMs)}`;
  });
  return `linear-gradient(90deg, ${stops.join()})`;
}

function Volume({ lane: { levels }, spanMs }: { lane: Lane; spanMs: number }): VNode {
  const loudest = Math.max(50, ...levels.map(({ percent }) => percent));
  const points = levels.map(
    ({ atMs, percent }) => `${(atMs / spanMs) * 100},${100 - (percent / loudest) * 100}`,
  );
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={`0,100 ${points.join(" ")} 100,100`} />
    </svg>
  );
}

/** Words laid along a lane, each up to the next. */
const Captions = ({ captions, spanMs }: { captions: Lane["captions"]; spanMs: number }): VNode => (
  <>
    {captions.map(({ atMs, text }, index) => (
      <span
        class="caption"
        title={`${text}, from ${stopwatch(atMs)}`}
        style={{
          left: percentOf(atMs, spanMs),
          width: percentOf((captions[index + 1]?.atMs ?? spanMs) - atMs, spanMs),
        }}
      >
        {sentenceCase(text)}
      </span>
    ))}
  </>
);

const MarkIcon = ({ mark, left }: { mark: Mark; left?: string }): VNode => (
  <span class={`mark ${mark.kind}`} style={{ left }} title={mark.text}>
    <Icon name={mark.kind === "by_hand" ? "hand" : "detour"} />
  </span>
);

function LaneRow({ lane, picture: { spanMs, marks, rooms } }: { lane: Lane; picture: Picture }): VNode {
  const own = marks.filter(({ devices }) => devices.includes(lane.id));
  const levels = lane.levels.map(({ percent }) => percent);
  return (
    <li class={`lane ${lane.sense}`}>
      <span class="lane-name" title={lane.name}>
        <Icon name={lane.sense} />
        <span>{withoutRoom(lane.name, rooms[0] ?? "")}</span>
        {lane.left && <em>{LEFT[lane.left]}</em>}
      </span>
      <div class="track">
        <div
          class="band"
          style={lane.sense === "light" ? { backgroundImage: lightOf(lane, spanMs) } : undefined}
        >
          {lane.sense === "sound" && <Volume lane={lane} spanMs={spanMs} />}
          <Captions captions={lane.captions} spanMs={spanMs} />
          {levels.length > 0 && <span class="unseen">Ends at {levels[levels.length - 1]}%.</span>}
          {lane.left && (
            <i class="gone" style={{ left: percentOf(own[own.length - 1]?.atMs ?? 0, spanMs) }} />
          )}
        </div>
        {own.map((mark) => (
          <MarkIcon mark={mark} left={percentOf(mark.atMs, spanMs)} />
        ))}
      </div>
    </li>
  );
}

function Playhead({ run }: { run: RunView }): VNode {
  const atMs = planTimeMs(run, useNow(run.speed > 1 ? 200 : 1000));
  return (
    <div class="playhead-area" aria-hidden="true">
      <i class="playhead" style={{ left: percentOf(atMs, run.spanMs) }}>
        <time style={{ translate: `-${percentOf(atMs, run.spanMs)}` }}>{stopwatch(atMs)}</time>
      </i>
    </div>
  );
}

/** A lane for each device. A run has a playhead; a preview is the same picture without one. */
export function Timeline({ picture }: { picture: Picture | RunView }): VNode {
  const { phases, lanes, marks, spanMs } = picture;
  return useMemo(
    () => (
      <div class="timeline">
        <div class="lanes">
          <ul aria-label="Timeline">
            <li class="lane phases">
              <span class="lane-name" />
              <div class="track">
                <Captions
                  captions={phases.map(({ name, startMs }) => ({ atMs: startMs, text: name }))}
                  spanMs={spanMs}
                />
              </div>
            </li>
            {lanes.map((lane) => (
              <LaneRow key={`${lane.sense} ${lane.id}`} lane={lane} picture={picture} />
            ))}
            <li class="lane axis" aria-hidden="true">
              <span class="lane-name" />
              <div class="track">
                {!("id" in picture) &&
                  [0, 0.25, 0.5, 0.75, 1].map((share) => <time>{stopwatch(spanMs * share)}</time>)}
                {marks.map(
                  (mark) =>
                    mark.devices.length === 0 && <MarkIcon mark={mark} left={percentOf(mark.atMs, spanMs)} />,
                )}
              </div>
            </li>
          </ul>
          {"id" in picture && <Playhead run={picture} />}
        </div>
        {marks.length > 0 && (
          <ul class="marks" aria-label="Fallbacks and changes by hand" aria-live="polite">
            {marks.map((mark) => (
              <li>
                <MarkIcon mark={mark} />
                <time>{stopwatch(mark.atMs)}</time>
                {mark.text}
              </li>
            ))}
          </ul>
        )}
      </div>
    ),
    [picture],
  );
}

export const Reasons = ({ picture: { reasons, leftOut, brain } }: { picture: Picture }): VNode => (
  <p class="quiet reasons">
    {[...reasons, ...leftOut, `Planned by ${brain === "claude" ? "Claude" : "the built-in brain"}.`].join(
      " ",
    )}
  </p>
);
