import { codeOf, HomieError } from "@homie/core";
import type { Entity } from "@homie/mcp";
import { type Inquiry, notUnderstood } from "../grammar/meaning.js";
import type { Scene } from "../scene.js";
import { type Answer, answerAbout, check, type Verdict } from "./devices.js";
import { answerCalendar, answerLists, chooseByDomain } from "./diary.js";
import { readRows } from "./rows.js";
import { subjectsOf } from "./subjects.js";
import { answerWeather, checkWeather, isAboutWeather } from "./weather.js";

const isOutside = ({ target, property }: Inquiry): boolean =>
  ["temperature", "warmth", "humidity"].includes(property ?? "") &&
  target.terms.length > 0 &&
  target.terms.every(({ region }) => region === "outside");

/** A question of outdoors goes to the weather when no sensor is there. */
function sensorsFor(
  scene: Scene,
  inquiry: Inquiry,
  key: string,
  spokenOf: readonly Entity[],
): Entity[] | undefined {
  if (isAboutWeather(inquiry)) return undefined;
  try {
    return subjectsOf(scene, inquiry, key, spokenOf);
  } catch (error) {
    if (isOutside(inquiry) && codeOf(error) === "unknown_target") return undefined;
    throw error;
  }
}

async function answerSun(scene: Scene, topic: "sunrise" | "sunset"): Promise<string> {
  const { bridge, phrasing } = scene;
  const [sun] = await readRows(
    scene,
    bridge.policy.visible(scene.caller, ({ domain }) => domain === "sun"),
  );
  const atMs = Date.parse(String(sun?.attributes[topic === "sunrise" ? "next_rising" : "next_setting"]));
  if (Number.isNaN(atMs)) throw new HomieError("unknown_target", phrasing.say("nothing_to_read"));
  return phrasing.say(topic, { time: phrasing.time(atMs), day: phrasing.day(atMs, bridge.clock.now()) });
}

export async function answer(
  scene: Scene,
  inquiry: Inquiry,
  key: string,
  spokenOf: readonly Entity[],
): Promise<Answer> {
  const { phrasing, bridge } = scene;
  const { topic, target, day = "now", ahead } = inquiry;
  const kinds = target.head?.kinds ?? [];
  if (kinds.includes("calendar")) return { text: await answerCalendar(scene, inquiry) };
  if (topic === "time" || topic === "date" || topic === "sunrise" || topic === "sunset") {
    if (target.terms.length > 0 || (day !== "now" && day !== "today")) throw notUnderstood();
    if (topic === "sunrise" || topic === "sunset") return { text: await answerSun(scene, topic) };
    return { text: phrasing.say("it_is", { value: phrasing[topic](bridge.clock.now()) }) };
  }
  if (kinds.includes("list"))
    return { text: await answerLists(scene, chooseByDomain(scene, target, "todo")) };
  if (!isAboutWeather(inquiry) && (ahead || day !== "now")) throw notUnderstood();
  const subjects = sensorsFor(scene, inquiry, key, spokenOf);
  if (!subjects) return { text: await answerWeather(scene, inquiry) };
  if (subjects.every(({ domain }) => domain === "todo")) return { text: await answerLists(scene, subjects) };
  return answerAbout(scene, inquiry, subjects);
}

/** Looks once, now. "Above 25" with nothing else said is a temperature. */
export async function checkCondition(
  scene: Scene,
  said: Inquiry,
  spokenOf: readonly Entity[],
): Promise<Verdict> {
  const inquiry: Inquiry =
    said.bound && !said.property && said.target.pronoun ? { ...said, property: "temperature" } : said;
  const subjects = sensorsFor(scene, inquiry, "condition", spokenOf);
  return subjects ? check(scene, inquiry, subjects, "condition") : checkWeather(scene, inquiry);
}
