import type { Figure } from "./figure.js";
import { hands, sunrises } from "./timeline/accuracy.js";
import { speed } from "./timeline/speed.js";

export default async function (): Promise<Figure[]> {
  return [...(await speed()), ...(await sunrises()), ...(await hands())];
}
