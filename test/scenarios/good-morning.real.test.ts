import { setTimeout as delay } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import type { RealHomeAssistant } from "#test/real-home-assistant/real-home-assistant.js";
import { useRealHome } from "#test/real-home-assistant/use-real-home.js";
import { startDiscord } from "#test/stand-ins/discord.js";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { launchChromium } from "#test/support/chromium.js";
import { waitFor } from "#test/support/wait-for.js";
import { expectAbout, flat } from "./flat.js";
import { startOnRealHome } from "./real-run.js";
import { blueDawn } from "./scripted-team.js";

const SLEEPER = "800000000000000001";
const SPEED = "30";
const CONFIG = `discord: { users: [${SLEEPER}] }\nexperiences: { good_morning: { second_room: Hallway } }`;

async function sample(real: RealHomeAssistant) {
  const [lamp, hall, speaker] = await Promise.all(
    ["light.bedside", "light.hall", "media_player.bedroom_speaker"].map((id) => real.state(id)),
  );
  const percent = (state: typeof lamp) => Math.round(Number(state.attributes.brightness ?? 0) / 2.55);
  const { rgb_color: rgb, color_temp_kelvin: kelvin } = lamp.attributes as {
    rgb_color: number[];
    color_temp_kelvin: number;
  };
  const { volume_level, media_title: track } = speaker.attributes;
  return {
    lamp: percent(lamp),
    hall: percent(hall),
    rgb,
    kelvin,
    playing: speaker.state === "playing",
    volume: Math.round(Number(volume_level) * 100),
    track,
  };
}

/** Writes "Good Morning" in Discord, and reads Home Assistant's states back until the run has settled. Chromium is the screen. */
async function wakeUp(env: Record<string, string> = {}) {
  const [real, discord, browser] = await Promise.all([useRealHome(flat()), startDiscord(), launchChromium()]);
  onTestFinished(() => browser.close());
  onTestFinished(() => discord.close());
  const page = await browser.newPage();
  const { homie, roomState } = await startOnRealHome(
    real,
    { ...discord.env, ...env, HOMIE_SPEED: SPEED },
    CONFIG,
  );
  await waitFor("the bot", () => discord.isListening());
  discord.write(SLEEPER, "Good Morning");

  const samples: Awaited<ReturnType<typeof sample>>[] = [];
  const shown = new Set<string>();
  await waitFor(
    "the run to settle",
    async () => {
      samples.push(await sample(real));
      const cast =
        page.url() === "about:blank" && (await real.commands()).find(({ service }) => service === "load_url");
      if (cast) await page.goto(String(cast.data.url));
      shown.add(await page.locator("body").innerText());
      await delay(100);
      return homie.book.active()[0]?.settled;
    },
    120_000,
  );
  samples.push(await sample(real));
  return { real, discord, roomState, samples, shown: [...shown].join("\n") };
}

it("the built-in brain wakes a real Home Assistant's bedroom from a Discord message", async () => {
  const { real, discord, roomState, samples, shown } = await wakeUp();
  const lit = samples.filter(({ lamp }) => lamp > 0);
  const levels = lit.map(({ lamp }) => lamp);
  expect(levels).toEqual(levels.toSorted((a, b) => a - b));
  expect(new Set(levels).size).toBeGreaterThan(12);
  expect(levels[0]).toBeLessThan(12);
  expect(lit[0].rgb[2]).toBeLessThan(80);
  expect(lit.at(-1)).toMatchObject({
    lamp: 80,
    hall: 80,
    kelvin: 5000,
    playing: true,
    volume: 40,
    track: "Morning Energy",
  });
  expect(lit.find(({ hall }) => hall > 0)!.lamp).toBeGreaterThanOrEqual(12);

  const sounding = samples.filter(({ playing }) => playing);
  expect(sounding[0].track).toBe("Wake Up Gently");
  expectAbout(sounding[0].volume, 15, 5);
  const toSpeaker = (await real.commands()).filter(
    ({ entityId, service }) => entityId.endsWith("bedroom_speaker") && /volume_set|play_media/.test(service),
  );
  expect(toSpeaker.slice(0, 2)).toMatchObject([
    { service: "volume_set", data: { volume_level: 0.15 } },
    { service: "play_media" },
  ]);
  expect(shown).toMatch(/Cloudy[\s\S]*Monday/);
  expect(roomState()).toMatchObject({
    phase: "active",
    troubles: [],
    agents: { pixel: { current_display: "calendar" } },
  });
  expect(JSON.stringify(discord.sent)).toContain("built-in brain");

  discord.write(SLEEPER, "Stop");
  await waitFor("silence", async () => !(await sample(real)).playing);
  expect((await sample(real)).lamp).toBe(80);
  expect(discord.refused).toEqual([]);
});

it("with a model, the real lamps follow its plan instead", async () => {
  const api = await startMessagesApi(blueDawn());
  onTestFinished(api.close);
  const { discord, roomState, samples } = await wakeUp(api.env);
  expect(samples.some(({ rgb }) => rgb && rgb[2] > rgb[0] + 50)).toBe(true);
  expect(samples.at(-1)).toMatchObject({ lamp: 60, hall: 0, kelvin: 3500, volume: 30 });
  expect(roomState()).toMatchObject({
    phase: "day",
    troubles: [],
    plan: { brain: "claude" },
    agents: { lux: { brain: "claude" }, pixel: { current_display: "clock" } },
  });
  expect(JSON.stringify(discord.sent)).toContain("Planned by Claude");
  expect(api.refused).toEqual([]);
});
