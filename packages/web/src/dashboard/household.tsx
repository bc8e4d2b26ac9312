import type { HealthView, PastRun, ScheduleView } from "@homie/core";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { ActionsContext } from "./actions.js";
import { Icon } from "./icons.js";
import { Section } from "./pieces.js";
import { count, dayAndTime, sentenceCase, stopwatch } from "./words.js";

const LAST = Number.MAX_SAFE_INTEGER;

export function Schedules({ schedules }: { schedules: readonly ScheduleView[] }): VNode {
  const soonestFirst = [...schedules].sort((a, b) => (a.nextAt ?? LAST) - (b.nextAt ?? LAST));
  return (
    <Section title="Schedules" kind="card">
      {schedules.length === 0 && <p class="quiet">None yet. Try “wake me at 7 on weekdays”.</p>}
      <ul class="rows">
        {soonestFirst.map(({ id, summary, paused, nextAt }) => (
          <li key={id}>
            <Icon name={paused ? "pause" : "clock"} />
            <span>
              <b>{summary}</b>
              <small>{paused ? "Paused" : nextAt ? `Next on ${dayAndTime(nextAt)}` : "Not due again"}</small>
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export const Health = ({ health }: { health: readonly HealthView[] }): VNode => (
  <Section title="Connections" kind="card">
    <ul class="rows">
      {health.map(({ id, name, state, detail }) => (
        <li key={id}>
          <i class={`dot ${state}`} role="img" aria-label={state} />
          <span>
            <b>{name}</b>
            <small>{detail}</small>
          </span>
        </li>
      ))}
    </ul>
  </Section>
);

const spent = ({ calls, input, cached, output }: PastRun["tokens"]): string =>
  calls === 0 ? "no tokens" : `${count(input + cached, "token")} in, ${output.toLocaleString()} out`;

export function PastRuns({ past }: { past: readonly PastRun[] }): VNode {
  const { open } = useContext(ActionsContext);
  const newestFirst = [...past].sort((a, b) => b.startedAt - a.startedAt);
  return (
    <Section title="Past runs" kind="card">
      {past.length === 0 && <p class="quiet">Runs are kept here once they end.</p>}
      <ul class="rows">
        {newestFirst.map(({ id, title, rooms, startedAt, lastedMs, ending, troubles, tokens }) => (
          <li key={id}>
            <button type="button" onClick={() => open({ type: "run", id })}>
              <span>
                <b>
                  {title} in {rooms.join(", ")}
                </b>
                <small>
                  {dayAndTime(startedAt)} · {sentenceCase(ending)} after {stopwatch(lastedMs)}
                  {troubles > 0 && ` · ${troubles} to note`}
                </small>
              </span>
              <small>{spent(tokens)}</small>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
