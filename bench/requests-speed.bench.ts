import { demoHome, largeHome } from "@homie/simulator";
import { type Figure, median, percentile } from "./figure.js";
import { NO_APPROVALS, type VoiceCase } from "./requests/data.js";
import { ENORMOUS_HOME, hasOutsideData, publishedHome, rowsOf } from "./support/data.js";
import { homie, sayTo, servedHouse, start } from "./support/servers.js";

const PUBLISHED_SIZE = 453;
const TIMED_ROUNDS = 4;

const publishedSentences = (): string[] =>
  rowsOf<VoiceCase>("voicebench")
    .filter(({ home }) => home === ENORMOUS_HOME)
    .map(({ sentence }) => sentence);

/** Orders and questions about each room of the demo house. Every round changes the lamps. */
const demoSentences = (round: number): string[] =>
  (demoHome().areas ?? []).flatMap(({ name }) => [
    `dim the ${name} lights to ${30 + round * 2}`,
    `are the ${name} lights on?`,
    `what is the temperature in the ${name}?`,
    `turn the ${name} lights off in ten minutes`,
    "how many lights are on?",
  ]);

/** `homie start` in its own process, with its store on disk. Each sentence is said once before the timing. */
export default async function (entities: number): Promise<Figure[]> {
  const isPublished = entities === PUBLISHED_SIZE;
  if (isPublished && !hasOutsideData()) return [];
  const home = isPublished ? publishedHome(ENORMOUS_HOME) : largeHome(entities);
  // With a device's quirks, the reply would wait on the lamp's radio and not on Homie.
  for (const entity of home.entities ?? []) entity.profile = undefined;
  await using served = await servedHouse(home);
  const options = { config: NO_APPROVALS, env: { HOMIE_SEARCH: "words" } };
  await using server = await start(homie("homie start", served, options));
  const timed: { ms: number; outcome: string }[] = [];
  for (let round = 0; round <= TIMED_ROUNDS; round += 1) {
    for (const sentence of isPublished ? publishedSentences() : demoSentences(round)) {
      const startedAt = performance.now();
      const { outcome } = await sayTo(server, sentence);
      if (round > 0) timed.push({ ms: performance.now() - startedAt, outcome });
      if (outcome === "started") await sayTo(server, "stop everything");
    }
  }
  const timesMs = timed.map(({ ms }) => ms);
  const carried = timed.filter(({ outcome }) => outcome === "done" || outcome === "answered").length;
  const note = `${timed.length} requests, of which ${carried} were carried out or answered`;
  return [
    { name: "`POST /requests`, p50", value: median(timesMs), unit: "ms", note },
    { name: "`POST /requests`, p95", value: percentile(timesMs, 0.95), unit: "ms", target: { atMost: 50 } },
  ];
}
