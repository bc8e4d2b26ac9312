import { CATEGORIES } from "@homie/mcp";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SPEAKER, speaker } from "#test/sound/harness.js";
import { connectClient } from "#test/support/mcp-client.js";
import { startTestBridge } from "#test/support/test-bridge.js";
import { socketAddress } from "../../packages/homie-mcp/src/home-assistant/address.js";
import { readFilter, toQuery } from "../../packages/homie-mcp/src/server/mcp/filter.js";
import { FrameReader } from "../../packages/orchestrator/src/ways-in/voice/frames.js";
import { attempt, fuzz, runs } from "./fuzz.js";
import { awkward, mutated, phrase, pick } from "./generators.js";

const queries = phrase(
  "category=",
  fc.constantFrom(...CATEGORIES),
  "|,lights",
  "|&room=Living+Room,Caf%C3%A9",
  "|&task=dim",
  "|&tools=all",
);

fuzz("a tool filter means the same after the relay has written it again", 300, mutated(queries), (query) => {
  const filter = attempt(() => readFilter(query), query);
  if (filter) expect(readFilter(toQuery(filter))).toEqual(filter);
});

// Only read, never connected to.
fuzz(
  "HA_URL gives one socket address, which reads as itself",
  300,
  mutated(pick("http://ha.invalid:8123/|ha.invalid|https://[::1]/ha/api")),
  (text) => {
    const address = attempt(() => socketAddress(text), text);
    if (address) expect(socketAddress(address)).toBe(address);
  },
);

const frame = fc
  .tuple(fc.oneof(awkward, fc.string({ unit: "grapheme" })), fc.uint8Array())
  .map(([text, payload]) => {
    const data = Buffer.from(JSON.stringify({ text }));
    const line = JSON.stringify({
      type: "transcript",
      data_length: data.length,
      payload_length: payload.length,
    });
    return `${line}\n${Buffer.concat([data, payload]).toString("latin1")}`;
  });
const streams = mutated(
  fc.array(frame, { minLength: 1, maxLength: 3 }).map((frames) => frames.join("")),
  1,
);

fuzz(
  "a Wyoming stream, damaged or not, reads the same wherever it is cut",
  500,
  fc.tuple(streams, fc.array(fc.nat(300))),
  ([text, cuts]) => {
    const bytes = Buffer.from(text, "latin1");
    const read = (ends: number[], reader = new FrameReader()) =>
      attempt(() => ends.flatMap((end, at) => reader.push(bytes.subarray(ends[at - 1] ?? 0, end))));
    expect(read([...cuts.toSorted((a, b) => a - b), Infinity])).toEqual(read([Infinity]));
  },
);

test("any Range header gets the whole sound, a part that exists, or 416", async () => {
  const started = await startTestBridge({ home: { entities: [speaker()] } });
  await (await connectClient(started)).call("play_playlist", { speaker: SPEAKER, playlist: "wind" });
  const link = String(
    started.house.commands.find(({ service }) => service === "play_media")?.data.media_content_id,
  );
  const routes = started.bridge.features
    .flatMap(({ linkRoutes }) => linkRoutes ?? [])
    .find((app) => app.routes[0]?.path.startsWith("/media"))!;
  const ranges = mutated(pick("bytes=0-|bytes=-1|bytes=44-99|bytes=0-1,5-6|bytes=2147483648-"), 2).filter(
    (text) => /^[ -~]*$/.test(text),
  );
  const property = fc.asyncProperty(ranges, async (range) => {
    const { status, headers } = await routes.request(link, { method: "HEAD", headers: { range } });
    expect([200, 206, 416]).toContain(status);
    if (status !== 206) return;
    const [first = 0, last = 0, size = 0] = /^bytes (\d+)-(\d+)\/(\d+)$/
      .exec(headers.get("content-range")!)!
      .slice(1)
      .map(Number);
    expect([first <= last && last < size, Number(headers.get("content-length"))]).toEqual([
      true,
      last - first + 1,
    ]);
  });
  await fc.assert(property, runs(200));
});
