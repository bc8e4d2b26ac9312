import type { Card, SceneName, ScreenView } from "@homie/core";
import { behindText, darken, mix } from "../draw/color.js";
import { Glow } from "../draw/paint.js";
import { confetti } from "./confetti.js";
import { curtains } from "./curtains.js";
import { dungeon } from "./dungeon.js";
import { eighties } from "./eighties.js";
import { fifties } from "./fifties.js";
import { fireplace } from "./fireplace.js";
import { forest } from "./forest.js";
import { Ridge, Sky } from "./parts.js";
import { rain } from "./rain.js";
import { renaissance } from "./renaissance.js";
import type { Layer, Scene } from "./scene.js";
import { stars } from "./stars.js";
import { storm } from "./storm.js";
import { sunrise } from "./sunrise.js";
import { victorian } from "./victorian.js";

const SCENES: Record<SceneName, Scene> = {
  sunrise,
  rain,
  storm,
  fireplace,
  stars,
  forest,
  dungeon,
  curtains,
  confetti,
  renaissance,
  victorian,
  "1950s": fifties,
  "1980s": eighties,
};

/** What is behind the cards: a scene, or else a wash of two colours. */
export interface Backdrop {
  scene?: SceneName;
  palette: string[];
}

function skyColors(condition: string | undefined, night: boolean): string[] {
  if (night) return ["#18265e", "#4d3a86"];
  if (condition === "sunny") return ["#1463c4", "#f59a45"];
  if (condition === "partlycloudy") return ["#2262ac", "#d98f6c"];
  if (/rain|pour|hail/.test(condition ?? "")) return ["#1f3f63", "#2f7f93"];
  if (condition === "lightning") return ["#2a2a5c", "#77509c"];
  return condition === "snowy" ? ["#3a5c8c", "#8fa9cf"] : ["#33527e", "#a9828a"];
}

function washOf(card: Card | undefined): string[] {
  switch (card?.kind) {
    case "weather":
      return skyColors(card.condition, card.night);
    case "calendar":
      return ["#2c2a6b", "#d9705c"];
    case "board":
      return ["#123a63", "#1596a3"];
    case "score":
      return [card.sides[0]?.color ?? "#16498f", card.sides[1]?.color ?? "#9c2340"];
    case "clock":
      return card.resting ? [] : ["#1a2560", "#9a4a86"];
    case "timer":
    case "text":
    case "story":
      return ["#35205c", "#c2603f"];
    default:
      return [];
  }
}

export function backdropOf({ scene, palette, cards }: ScreenView): Backdrop {
  return { scene, palette: scene || palette.length > 0 ? palette : washOf(cards[0]) };
}

function wash(main: string, accent: string): Layer[] {
  const [base, warmth] = [behindText(main), mix(behindText(accent), accent, 0.5)];
  const hills = darken(mix(base, warmth, 0.15), 0.55);
  return [
    {
      art: [
        <Sky colors={[darken(base, 0.5), darken(base, 0.25), darken(mix(base, warmth, 0.3), 0.15)]} />,
        <Glow x={200} y={160} r={1100} ry={900} color={base} opacity={0.9} />,
        <Glow x={1640} y={1000} r={1250} ry={900} color={warmth} opacity={0.85} />,
        <g opacity={0.3}>
          <Ridge seed={14} y={900} height={44} detail={2} top={hills} />
        </g>,
        <g opacity={0.4}>
          <Ridge seed={9} y={990} height={36} detail={2} top={hills} />
        </g>,
      ],
    },
  ];
}

export function layersOf({ scene, palette: [main, accent] }: Backdrop): Layer[] {
  if (scene) return SCENES[scene](main, accent);
  return main ? wash(main, accent ?? main) : [];
}

/** Whether it is stretched to the screen's shape. The others are cropped, which would lose the curtains. */
export const stretches = ({ scene }: Backdrop): boolean => scene === undefined || scene === "curtains";
