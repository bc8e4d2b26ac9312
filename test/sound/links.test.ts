import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { describe, expect, test } from "vitest";
import { connectClient } from "#test/support/mcp-client.js";
import { serveTestBridge } from "#test/support/served-bridge.js";
import { SPEAKER, speaker } from "./harness.js";

const LOOP_BYTES = 48 * 32_000 * 4;

/** The link that a speaker was given, on the real server. */
async function served(tool = "play_playlist", args: object = { playlist: "wind" }) {
  const started = await serveTestBridge({ home: { entities: [speaker()] } });
  await (await connectClient(started)).call(tool, { speaker: SPEAKER, ...args });
  const link = String(
    started.house.commands.find(({ service }) => service === "play_media")!.data.media_content_id,
  );
  const part = (range: string) => fetch(link, { headers: { range: `bytes=${range}` } });
  const bytes = async (first: number, count: number) =>
    Buffer.from(await (await part(`${first}-${first + count - 1}`)).arrayBuffer());
  return { ...started, link, part, bytes };
}

describe("a media link", () => {
  test("answers HEAD as a WAV file of over four hours and under 2 GiB, with no token", async () => {
    const { link, bytes } = await served();
    const { status, headers } = await fetch(link, { method: "HEAD" });
    expect([status, headers.get("content-type"), headers.get("accept-ranges")]).toEqual([
      200,
      "audio/wav",
      "bytes",
    ]);
    const [size, header] = [Number(headers.get("content-length")), await bytes(0, 44)];
    expect(header.toString("latin1")).toMatch(/^RIFF.{4}WAVEfmt .{20}data/s);
    expect([header.readUInt32LE(4), header.readUInt32LE(40)]).toEqual([size - 8, size - 44]);
    expect((size - 44) / header.readUInt32LE(28)).toBeGreaterThan(4 * 3600);
    expect(size).toBeLessThan(2 ** 31);
  });

  test("serves any range as part of one file, which fades in and then repeats", async () => {
    const { bytes, part } = await served();
    const whole = await bytes(0, 400_000);
    for (const first of [1, 43, 44, 191_999, 192_044, 300_001])
      expect(
        (await bytes(first, 70_001)).equals(whole.subarray(first, first + 70_001)),
        `from ${first}`,
      ).toBe(true);
    expect(whole.subarray(44, 444).some(Boolean)).toBe(false);
    const acrossSeam = (loop: number) => bytes(44 + loop * LOOP_BYTES - 1001, 2002);
    expect((await acrossSeam(300)).equals(await acrossSeam(1))).toBe(true);

    const tail = await part("-10");
    expect([tail.status, (await tail.arrayBuffer()).byteLength]).toEqual([206, 10]);
    expect(tail.headers.get("content-range")).toMatch(/^bytes \d+-\d+\/\d+$/);
    expect((await part("9999999999-")).status).toBe(416);
  });

  test("an effect is a short file that ends", async () => {
    const { link } = await served("play_sound_effect", { effect: "chimes" });
    expect((await (await fetch(link)).arrayBuffer()).byteLength).toBe(44 + 4 * 32_000 * 4);
  });

  test("opens its own sound and no other", async () => {
    const { link } = await served();
    const token = link.split("/").at(-2)!;
    const others = [
      link.replace("wind", "fire"),
      link.replace(token, "0".repeat(token.length)),
      link.replace(token, "x"),
    ];
    for (const other of others) expect((await fetch(other)).status).toBe(404);
  });

  test("a reader that stalls, and one that vanishes, hold up neither another reader nor closing", async () => {
    const { link, bytes, clock, serving } = await served();
    const open = async () => {
      const [response] = (await once(get(link), "response")) as [IncomingMessage];
      response.on("error", () => {});
      await once(response, "readable");
      return response;
    };
    const [stalled, vanished] = [await open(), await open()];
    vanished.destroy();
    expect(await bytes(LOOP_BYTES, 1_000_000)).toHaveLength(1_000_000);
    await clock.until(serving.close());
    expect(stalled.complete).toBe(false);
    stalled.destroy();
  });
});
