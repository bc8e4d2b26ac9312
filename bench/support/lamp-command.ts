import type { House } from "@homie/simulator";
import { waitFor } from "#test/support/wait-for.js";

/** From `act` until the house's first command to a lamp after it, in real time. */
export async function untilLampCommand(house: House, act: () => unknown): Promise<number> {
  const [startedAt, before] = [Date.now(), house.commands.length];
  await act();
  const command = await waitFor("a lamp's command", () =>
    house.commands.slice(before).find(({ entityId }) => entityId.startsWith("light.")),
  );
  return (command?.at ?? Number.NaN) - startedAt;
}
