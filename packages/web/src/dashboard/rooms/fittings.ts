import type { LampView } from "@homie/core";

/** How one lamp is drawn: where its light comes from, the part that glows, and what holds that up. */
export interface Fitting {
  lamp: LampView;
  x: number;
  y: number;
  shade: string;
  stand: string;
  /** The beam on the wall, for a lamp that has one. */
  beam?: string;
}

type Place = Omit<Fitting, "lamp">;

const beam = (x: number, y: number, top: number, bottom: number): string =>
  `M${x - top} ${y}h${top * 2}L${x + bottom} 190H${x - bottom}z`;

const hanging = (x: number, y: number): Place => ({
  x,
  y,
  shade: `M${x - 15} ${y + 4}a15 14 0 0 1 30 0z`,
  stand: `M${x - 0.5} -80h1V${y - 9}h-1z`,
  beam: beam(x, y + 4, 15, 92),
});
const onTable = (x: number): Place => ({
  x,
  y: 140,
  shade: `M${x - 7} 130h14l5 18h-24z`,
  stand: `M${x - 1} 148h2v7q5 2 4 9h11v4h-3v24h-3v-24h-20v24h-3v-24h-3v-4h11q-1-7 4-9z`,
  beam: beam(x, 148, 12, 36),
});
const standing = (x: number): Place => ({
  x,
  y: 100,
  shade: `M${x - 9} 88h18l5 23h-28z`,
  stand: `M${x - 1} 111h2v78h9v3h-20v-3h9z`,
  beam: beam(x, 111, 14, 46),
});
const strip = (y: number): Place => ({ x: 200, y, shade: `M136 ${y}h128v2.5h-128z`, stand: "" });

const PLACES = {
  hanging: [hanging(200, 30), hanging(120, 22), hanging(280, 22), hanging(60, 36), hanging(340, 36)],
  onTable: [onTable(108), onTable(292)],
  standing: [standing(340), standing(60)],
  strip: [strip(122), strip(194)],
};

function kindsFor({ name }: LampView): (keyof typeof PLACES)[] {
  if (/strip|string|fairy|stair|path/i.test(name)) return ["strip", "hanging"];
  if (/floor|corner|flood|stand/i.test(name)) return ["standing", "onTable", "hanging"];
  return /lamp|bedside|desk|table/i.test(name)
    ? ["onTable", "standing", "hanging"]
    : ["hanging", "standing", "onTable"];
}

/** Lamps go where their names suggest. A room with more than the picture has places for lists the rest. */
export function fit(lamps: readonly LampView[]): Fitting[] {
  const taken = new Set<Place>();
  return lamps.flatMap((lamp) => {
    const place = kindsFor(lamp)
      .flatMap((kind) => PLACES[kind])
      .find((each) => !taken.has(each));
    if (place) taken.add(place);
    return place ? { ...place, lamp } : [];
  });
}
