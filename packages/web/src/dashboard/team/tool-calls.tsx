import type { SeatView, ToolCallView } from "@homie/core";
import type { VNode } from "preact";
import { call } from "../api.js";
import { useLoaded } from "../hooks.js";
import { Sheet, Waiting } from "../pieces.js";
import { timeOfDay } from "../words.js";

/** `version` changes when there may be more. */
export function ToolCalls({ path, version }: { path: string; version: string }): VNode {
  const { value, problem } = useLoaded(() => call<ToolCallView[]>("GET", path), `${path} ${version}`);
  if (!value) return <Waiting problem={problem} />;
  if (value.length === 0) return <p class="quiet">No tool was called.</p>;
  return (
    <ol class="calls">
      {value.map(({ id, at, tool, input, result }) => (
        <li key={id}>
          <b>{tool}</b> <time>{timeOfDay(at)}</time>
          <code>{input}</code>
          {result && <p>{result}</p>}
        </li>
      ))}
    </ol>
  );
}

export const SeatSheet = ({ seat, onClose }: { seat: SeatView | undefined; onClose: () => void }): VNode => (
  <Sheet title={seat ? `${seat.name}'s tool calls` : "This seat is gone"} onClose={onClose}>
    <p class="quiet">{seat?.about}</p>
    {seat && <ToolCalls path={`seats/${seat.id}/calls`} version={seat.status} />}
  </Sheet>
);
