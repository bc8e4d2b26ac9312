import type { MemoryView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { ActionsContext } from "./actions.js";
import { call } from "./api.js";
import { useLoaded, useNow } from "./hooks.js";
import { Icon } from "./icons.js";
import { Section, Waiting } from "./pieces.js";
import { count, dayAndTime } from "./words.js";

// A change by hand, or a "forget" from elsewhere, sends the page no news of its own.
const REFRESH_MS = 30_000;

/** Forgetting cannot be undone, so it takes a second press. */
function Forget({ what, label, onSure }: { what: string; label: string; onSure: () => void }): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <button
      type="button"
      class={isAsking ? "primary" : undefined}
      aria-label={`${isAsking ? "Really forget" : "Forget"} ${what}`}
      onBlur={() => setAsking(false)}
      onClick={() => {
        if (isAsking) onSure();
        setAsking(!isAsking);
      }}
    >
      {isAsking ? "Really?" : label}
    </button>
  );
}

/** It is loaded again whenever `news` changes. */
export function Learnt({ news }: { news: string }): VNode {
  const { post } = useContext(ActionsContext);
  const [forgettings, setForgettings] = useState(0);
  const key = `${news} ${forgettings} ${Math.floor(useNow(REFRESH_MS) / REFRESH_MS)}`;
  const { value: memory, problem } = useLoaded(() => call<MemoryView>("GET", "learning"), key);
  const forget = (which: object) => (): void =>
    void post("learning/forget", which).then(() => setForgettings((times) => times + 1));
  const isEmpty = !memory || memory.habits.length + memory.failing.length === 0;
  const forgetAll = !isEmpty && (
    <Forget what="everything" label="Forget all" onSure={forget({ all: true })} />
  );
  return (
    <Section title="What Homie has learnt" kind="card learnt" aside={forgetAll}>
      {!memory && <Waiting problem={problem} />}
      {memory?.enabled === false && (
        <p class="quiet">Learning is off in homie.yaml, so nothing is used or added.</p>
      )}
      {memory?.enabled && isEmpty && (
        <p class="quiet">
          Nothing yet. Correct an experience the same way three times, and it starts that way.
        </p>
      )}
      <ul hidden={isEmpty}>
        {memory?.habits.map(({ person, experience, title, room, lines, corrected, runs }) => (
          <li key={JSON.stringify([person, experience, room])}>
            <Icon name="person" />
            <span>
              <b>
                {title} in {room}
              </b>
              {lines.map((line) => (
                <span key={line}>{line}</span>
              ))}
              <small>
                For {person} · {corrected} of {count(runs, "run")} corrected
              </small>
            </span>
            <Forget
              what={`${title} in ${room} for ${person}`}
              label="Forget"
              onSure={forget({ person, experience, room })}
            />
          </li>
        ))}
        {memory?.failing.map(({ entityId, name, source, failures, retryAt }) => (
          <li key={`${entityId} ${source}`}>
            <Icon name="detour" />
            <span>
              <b>{source ? `${source} on ${name}` : name}</b>
              <span>Failed {failures} times in a row</span>
              <small>Tried after the others until {dayAndTime(retryAt)}</small>
            </span>
            <Forget what={`the failures of ${name}`} label="Forget" onSure={forget({ device: entityId })} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
