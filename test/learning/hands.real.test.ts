import { OWNER } from "@homie/core";
import { expect, it } from "vitest";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { flat, LOUNGE_LAMPS } from "#test/scenarios/flat.js";
import { startOnRealHome } from "#test/scenarios/real-run.js";
import { waitFor } from "#test/support/wait-for.js";

it("a hand, a plain request and a word make three corrections on a real Home Assistant", async () => {
  const real = await useRealHome(flat());
  const { homie } = await startOnRealHome(real, {});
  const say = (text: string) =>
    homie.kai.handle({ text, room: "Living Room", caller: OWNER, sender: { id: "owner" } });
  const lampsAt = (percent: number) =>
    waitFor(`the lamps at ${percent}%`, () =>
      LOUNGE_LAMPS.every(
        (id) => Math.abs(Number(homie.bridge.home.entity(id)?.attributes.brightness) / 2.55 - percent) < 2,
      ),
    );
  const byHand = async () => {
    for (const id of LOUNGE_LAMPS) await real.byHand(id, { attributes: { brightness: 120 } });
    await waitFor("the lamps to leave the run", () =>
      LOUNGE_LAMPS.every((id) => homie.book.active()[0]?.devices[id]?.left),
    );
  };
  for (const correct of [byHand, () => say("set the lights to 47%"), () => say("brighter")]) {
    await say("Wind Down");
    await waitFor("the opening fade", () =>
      homie.bridge.timeline
        .cues({ group: homie.book.active()[0]?.id, ended: true })
        .some(({ entityId }) => entityId === LOUNGE_LAMPS[3]),
    );
    await lampsAt(35);
    await correct();
    await lampsAt(47);
    await say("stop");
  }
  expect((await say("Wind Down")).reply).toMatch(
    /You brightened it the last 3 times, so it starts brighter, at 13\d%/,
  );
});
