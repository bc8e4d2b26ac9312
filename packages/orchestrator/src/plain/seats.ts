import { setMaxListeners } from "node:events";
import { actingFor } from "../agents/job.js";
import { atWorkbench } from "../agents/workbench.js";
import type { Thinking } from "../brains/brain.js";
import { nothingSpent } from "../brains/claude/budget.js";
import type { Desk } from "../kai/desk.js";
import type { Request } from "../request.js";
import type { Role, Scene } from "./scene.js";

/** Runs `work` with a way to call tools as any agent. An agent takes its seat only when it is first needed. */
export async function withSeats<T>(
  desk: Desk,
  { caller, text }: Request,
  work: (call: Scene["call"]) => Promise<T>,
): Promise<T> {
  const seated = new Map<Role, Promise<Thinking>>();
  const sittings: Promise<void>[] = [];
  let dismiss = (): void => undefined;
  const dismissed = new Promise<void>((resolve) => {
    dismiss = resolve;
  });

  const seat = (role: Role): Promise<Thinking> =>
    new Promise((resolve, reject) => {
      const agent = desk.team.agents[role];
      const acting = actingFor(agent.seat, { categories: agent.categories }, caller);
      const sitting = { agent, caller: acting, spending: nothingSpent(), signal: desk.closing };
      const sat = atWorkbench(desk, sitting, (thinking) => {
        // Each call in flight listens for the end, and a room can have many lamps.
        setMaxListeners(0, thinking.signal);
        thinking.note("prompt", `${caller.name} asks: ${JSON.stringify(text)}`);
        resolve(thinking);
        return dismissed;
      });
      sittings.push(sat.catch(reject));
    });

  try {
    return await work(async (role, tool, input) => {
      const thinking = seated.get(role) ?? seat(role);
      seated.set(role, thinking);
      return (await thinking).tools.call(tool, input);
    });
  } finally {
    dismiss();
    await Promise.all(sittings);
  }
}
