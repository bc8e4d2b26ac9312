import type { Figure } from "./figure.js";
import { hands, sunrises } from "./timeline/accuracy.js";

export default async function (): Promise<Figure[]> {
  return [...(await sunrises()), ...(await hands())];
}
