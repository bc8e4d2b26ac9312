import type { SeatView, TalkLine } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ActionsContext } from "../actions.js";
import { Section } from "../pieces.js";
import { timeOfDay } from "../words.js";
import { Avatar, nameOf } from "./avatar.js";
import { ToolCalls } from "./tool-calls.js";

const NEAR_END_PX = 80;
const SHORT_TEXT = 150;
const ROLES = ["coordinator", "light", "sound", "screen", "storyteller", "member"];

interface TeamProps {
  seats: readonly SeatView[];
  talk: readonly TalkLine[];
}

function Line({ line, seats }: { line: TalkLine; seats: readonly SeatView[] }): VNode {
  const [isOpen, setOpen] = useState(false);
  const { from, to, at, kind, subject, text, task } = line;
  const opens = task !== undefined || text.length > SHORT_TEXT;
  return (
    <li class={`line ${kind} ${from === "owner" ? "own" : ""}`}>
      <Avatar seat={seats.find(({ id }) => id === from)} />
      <div>
        <p class="signature">
          <b>{nameOf(seats, from)}</b> to {to === "owner" ? "you" : nameOf(seats, to)}
          <time>{timeOfDay(at)}</time>
        </p>
        <div class="bubble">
          {subject && <small title={subject}>{subject}</small>}
          <p class={opens && !isOpen ? "folded" : ""}>{text}</p>
          {opens && (
            <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              {task ? "Tool calls" : "All of it"}
            </button>
          )}
          {isOpen && task && (
            <ToolCalls path={`tasks/${task}/calls`} version={seats.map(({ status }) => status).join()} />
          )}
        </div>
      </div>
    </li>
  );
}

/** It follows the newest line, unless the reader has scrolled back. */
function Conversation({ seats, talk }: TeamProps): VNode {
  const [log, follows] = [useRef<HTMLDivElement>(null), useRef(true)];
  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [talk]);
  const lines = [...talk].sort((a, b) => a.at - b.at || a.order - b.order);
  return (
    <div
      class="talk"
      role="log"
      aria-label="The team's talk"
      aria-live="off"
      tabIndex={0}
      ref={log}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
      }}
    >
      {lines.length === 0 && <p class="quiet">When you ask for something, the team talks it over here.</p>}
      <ol>
        {lines.map((line) => (
          <Line key={line.id} line={line} seats={seats} />
        ))}
      </ol>
    </div>
  );
}

export function Team({ seats, talk }: TeamProps): VNode {
  const { open } = useContext(ActionsContext);
  return useMemo(
    () => (
      <Section title="The team" kind="card team">
        <ul class="seats">
          {[...seats]
            .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))
            .map((seat) => (
              <li key={seat.id}>
                <button
                  type="button"
                  data-status={seat.status}
                  title={seat.about}
                  onClick={() => open({ type: "seat", id: seat.id })}
                >
                  <Avatar seat={seat} />
                  <b>{seat.name}</b>
                  <small>{seat.status}</small>
                </button>
              </li>
            ))}
        </ul>
        <Conversation seats={seats} talk={talk} />
      </Section>
    ),
    [seats, talk],
  );
}
