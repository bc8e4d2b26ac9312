// Silhouettes on a floor at y = 190, between x = 135 and 265. Each is a back and a front, drawn in two shades.
type Furniture = readonly [back: string, front: string];

const box = (x: number, y: number, width: number, height: number, r = 2): string =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;
const legs = (y: number, ...xs: number[]): string => xs.map((x) => box(x, y, 4, 192 - y, 1)).join("");

const BED: Furniture = [
  box(143, 128, 114, 50, 10),
  box(153, 145, 43, 15, 7) + box(204, 145, 43, 15, 7) + box(135, 161, 130, 25, 7) + legs(184, 142, 254),
];
const SOFA: Furniture = [
  box(146, 139, 53, 36, 8) + box(201, 139, 53, 36, 8),
  box(135, 154, 16, 31, 7) + box(249, 154, 16, 31, 7) + box(148, 167, 104, 18, 5) + legs(183, 145, 251),
];
const COUNTER: Furniture = [
  box(140, 152, 39, 39) + box(181, 152, 38, 39) + box(221, 152, 39, 39) + box(230, 132, 16, 15, 5),
  box(135, 146, 130, 6) + box(153, 160, 13, 2, 1) + box(194, 160, 13, 2, 1) + box(234, 160, 13, 2, 1),
];
const DESK: Furniture = [
  box(222, 156, 34, 35) + box(160, 131, 36, 21),
  box(138, 152, 124, 5) + legs(155, 143) + box(232, 165, 14, 2, 1) + box(232, 178, 14, 2, 1),
];
const TABLE: Furniture = [
  box(137, 140, 5, 52) +
    box(137, 168, 24, 4) +
    box(258, 140, 5, 52) +
    box(239, 168, 24, 4) +
    legs(170, 156, 240),
  box(156, 154, 88, 5) + legs(157, 168, 228) + box(194, 140, 12, 15, 5),
];
const BATH: Furniture = [
  box(246, 128, 3, 32, 1) + box(234, 128, 15, 3, 1),
  `${box(137, 155, 126, 6, 3)}M142 160h116q0 25-24 25h-68q-24 0-24-25z${legs(183, 164, 232)}`,
];
const CAR: Furniture = [
  `M166 158l12-20h44l16 20z${box(150, 174, 20, 18, 9)}${box(230, 174, 20, 18, 9)}`,
  box(135, 156, 130, 24, 11),
];
const TREES: Furniture = [
  box(152, 112, 52, 58, 26) + legs(168, 176),
  box(208, 140, 36, 38, 18) + legs(176, 224) + box(135, 176, 30, 16, 8),
];
const SIDEBOARD: Furniture = [
  "M222 144q-16-8-12-26 12 8 12 26q0-20 14-28 4 20-14 28z",
  box(155, 157, 90, 25, 4) + legs(180, 161, 235) + box(215, 143, 14, 15, 4),
];

const BY_NAME: readonly [RegExp, Furniture][] = [
  [/bed|nursery|guest/i, BED],
  [/living|lounge|sitting|family|games|\bden\b|cinema/i, SOFA],
  [/kitchen|utility|laundry|pantry/i, COUNTER],
  [/office|study|work/i, DESK],
  [/dining/i, TABLE],
  [/bath|shower|suite/i, BATH],
  [/garage|drive/i, CAR],
  [/garden|yard|porch|patio|terrace|balcony/i, TREES],
];

export const furnitureFor = (room: string): Furniture =>
  BY_NAME.find(([name]) => name.test(room))?.[1] ?? SIDEBOARD;
export const isOutdoors = (room: string): boolean => furnitureFor(room) === TREES;
