import { colorToHex, type ExperienceView, isRecord, parseColor, SCENES } from "@homie/core";
import type { Experience } from "@homie/experiences";
import type { Desk } from "../../kai/desk.js";

const views = new WeakMap<Experience, ExperienceView>();

/** Every text under one of these keys, at any depth. */
function textsAt(value: unknown, keys: RegExp, isWanted = false): string[] {
  if (typeof value === "string") return isWanted ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => textsAt(item, keys, isWanted));
  return isRecord(value)
    ? Object.entries(value).flatMap(([key, item]) => textsAt(item, keys, keys.test(key)))
    : [];
}

function hexOf(text: string): string[] {
  try {
    return [colorToHex(parseColor(text))];
  } catch {
    // A parameter's name, or a default that is no colour.
    return [];
  }
}

function viewOf(experience: Experience): ExperienceView {
  const { id, name, intention, phases, parameters } = experience;
  const words = textsAt([phases, parameters], /^(show|scene|default)$/).flatMap((text) => text.split(/\W+/));
  const colors = textsAt([phases, parameters], /^(colors?|default)$/).flatMap((text) => text.split(" and "));
  const scene = words.flatMap((word) => SCENES.filter((known) => known === word))[0];
  return {
    id,
    name,
    intention,
    usualRoom: experience.usual_room,
    scene,
    palette: [...new Set(colors.flatMap(hexOf))].slice(0, 6),
  };
}

/** Each card is painted with a scene and colours from the experience's own file. */
export const experienceViews = ({ library }: Desk): ExperienceView[] =>
  library.read().experiences.map((experience) => {
    const view = views.get(experience) ?? viewOf(experience);
    views.set(experience, view);
    return view;
  });
