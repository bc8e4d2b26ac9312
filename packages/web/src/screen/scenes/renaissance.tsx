import { darken, lighten, mix } from "../draw/color.js";
import { Glow, Linear } from "../draw/paint.js";
import { arch, Ridge, Sky, Vignette } from "./parts.js";
import { type Scene, scatter, times } from "./scene.js";

const BAYS = [340, 960, 1580];
const SILL_Y = 860;

/** A loggia in one-point perspective, looking out on a domed city. */
export const renaissance: Scene = (main = "#e0a552", accent = "#4f8a96") => {
  const [stone, tile] = [mix(main, "#8a6a4a", 0.5), mix(main, "#a23c1e", 0.7)];
  const hill = (depth: number): string => mix(mix(accent, lighten(main, 0.4), 0.55), "#2f3d1c", depth);
  const wall = lighten(main, 0.5);
  const cypresses = scatter(6, 14, (between, index) => {
    const [x, height] = [index % 2 ? between(120, 560) : between(1360, 1800), between(110, 260)];
    return `M${x} 870c${-height / 5} -20 ${-height / 9} ${-height * 0.7} 0 ${-height}c${height / 9} ${height * 0.3} ${height / 5} ${height - 20} 0 ${height}z`;
  });
  const houses = scatter(4, 30, (between, index) => {
    const [x, y, width] = [
      640 + (index % 15) * 42 + between(-10, 10),
      735 + Math.floor(index / 15) * 38 + between(-12, 14),
      between(44, 70),
    ];
    return [
      <rect x={x} y={y} width={width} height={90} fill={darken(wall, between(0.08, 0.35))} />,
      <path
        d={`M${x - 4} ${y}l12-13h${width - 16}l12 13zM${x + 12} ${y + 10}h6v11h-6zm20 0h6v11h-6z`}
        fill={darken(tile, between(0, 0.3))}
      />,
    ];
  });
  const floorRows = [0, 30, 72, 132, 220];
  const corner = (column: number, down: number): string =>
    `${960 + column * 110 * (1 + down / 200)} ${SILL_Y + down}`;
  const chequers = floorRows.slice(1).flatMap((near, row) => {
    const far = floorRows[row] ?? 0;
    return times(10, (index) => index * 2 - 10 + (row % 2)).map(
      (column) =>
        `M${corner(column, far)}L${corner(column + 1, far)}L${corner(column + 1, near)}L${corner(column, near)}z`,
    );
  });
  return [
    {
      art: [
        <Sky
          height={760}
          colors={[darken(accent, 0.25), accent, lighten(mix(accent, main, 0.6), 0.35), lighten(main, 0.45)]}
        />,
        <Glow x={760} y={600} r={560} ry={360} color="#fff3d0" opacity={0.85} />,
      ],
    },
    {
      area: [0, 180, 1920, 380],
      motion: ["drift", 40],
      art: scatter(5, 26, (between) => (
        <Glow
          x={between(150, 1770)}
          y={between(260, 480)}
          r={between(110, 240)}
          ry={between(22, 50)}
          color={lighten(main, 0.75)}
          opacity={0.55}
        />
      )),
    },
    {
      art: [
        <Ridge seed={7} y={640} height={30} top={hill(0)} foot={lighten(main, 0.4)} />,
        <Ridge seed={3} y={715} height={26} detail={2} top={hill(0.35)} foot={hill(0.1)} />,
        <path
          d="M868 740V610h184v130zM950 478v-36h20v36zM776 740V520h50v220zM770 508h62v14h-62z"
          fill={wall}
        />,
        <Linear
          across
          stops={[
            [0, lighten(tile, 0.2)],
            [1, darken(tile, 0.35)],
          ]}
        >
          <path d="M872 610q2-104 88-138q86 34 88 138zM946 444l14-30 14 30z" />
        </Linear>,
        <path d="M915 610q2-96 45-138q43 42 45 138M866 610h188" fill="none" stroke={wall} stroke-width={5} />,
        <path
          d={`M892 645h.1M960 645h.1M1028 645h.1M801 548v26M801 606v18M801 656v18`}
          stroke={darken(stone, 0.45)}
          stroke-width={17}
          stroke-linecap="round"
        />,
        houses,
        <Ridge seed={11} y={825} height={14} detail={2} top={hill(0.7)} />,
        <path d={cypresses.join("")} fill={darken(hill(1), 0.35)} />,
        <Linear
          stops={[
            [0, darken(stone, 0.68)],
            [1, darken(stone, 0.3)],
          ]}
        >
          <path
            fill-rule="evenodd"
            d={`M0 0h1920v${SILL_Y}H0z${BAYS.map((x) => arch(x, SILL_Y, 530, 740)).join("")}`}
          />
        </Linear>,
        BAYS.map((x) => [
          <path
            d={`M${x - 277} 385a277 277 0 0 1 554 0`}
            fill="none"
            stroke={darken(stone, 0.12)}
            stroke-width={26}
          />,
          <path
            d={`M${x - 298} 385a298 298 0 0 1 596 0`}
            fill="none"
            stroke={main}
            stroke-opacity={0.55}
            stroke-width={4}
          />,
          <path d={`M${x - 24} 76h48l-9 58h-30z`} fill={stone} />,
        ]),
        [30, 650, 1270, 1890].map((x) => [
          <circle cx={x} cy={130} r={46} fill={darken(accent, 0.35)} stroke={main} stroke-width={7} />,
          <path d={`M${x} 102l7 21 21 7-21 7-7 21-7-21-21-7 21-7z`} fill={main} />,
          <Linear
            across
            stops={[
              [0, darken(stone, 0.4)],
              [0.3, lighten(stone, 0.3)],
              [1, darken(stone, 0.6)],
            ]}
          >
            <path d={`M${x - 42} 430h84l5 390h-94z`} />
            <path d={`M${x - 68} 378h136v20l-22 36h-92l-22-36z`} />
            <path d={`M${x - 54} 812h108v18h12v32h-132v-32h12z`} />
          </Linear>,
        ]),
        <rect y={SILL_Y} width={1920} height={220} fill={darken(wall, 0.25)} />,
        <path d={chequers.join("")} fill={darken(tile, 0.55)} />,
        <Vignette strength={0.75} />,
      ],
    },
  ];
};
