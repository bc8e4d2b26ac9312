import { OWNER } from "@homie/core";
import { expect, it } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { waitFor } from "#test/support/wait-for.js";
import { flat, LOUNGE_LAMPS } from "./flat.js";
import { startOnRealHome } from "./real-run.js";

it("every experience changes every lamp of the room on a real Home Assistant, each in its own way", async () => {
  const real = await useRealHome(flat());
  const { homie } = await startOnRealHome(real, {});
  const say = (text: string) =>
    homie.kai.handle({ text, room: "Living Room", caller: OWNER, sender: { id: "owner" } });
  const lamps = () => Promise.all(LOUNGE_LAMPS.map((id) => real.state(id)));
  const played = new Set<string>();

  const experiences = homie.library
    .read()
    .experiences.filter(({ purpose, follows }) => purpose !== "security" && !follows);
  for (const { name } of experiences) {
    const { outcome, run } = await say(name);
    expect(outcome, name).toBe("started");
    await waitFor(`${name} to light the room`, async () =>
      (await lamps()).every(({ state }) => state === "on"),
    );
    const cues = () => [
      ...homie.bridge.timeline.cues({ group: run }),
      ...homie.bridge.timeline.cues({ group: run, ended: true }),
    ];
    await waitFor(`${name}'s sound and screen`, () => new Set(cues().map(({ agent }) => agent)).size === 3);
    const lampCues = cues().filter(({ agent }) => agent === "lux");
    expect(
      lampCues.filter(({ status }) => status === "failed"),
      name,
    ).toEqual([]);
    played.add(
      JSON.stringify(
        lampCues
          .filter(({ entityId }) => entityId === LOUNGE_LAMPS[0])
          .map(({ change }) => ({ ...change, durationMs: 0 })),
      ),
    );

    await say("undo");
    await waitFor(`${name} to be undone`, async () => (await lamps()).every(({ state }) => state === "off"));
  }
  expect(played.size).toBe(experiences.length);
  expect(experiences.length).toBeGreaterThanOrEqual(10);
});
