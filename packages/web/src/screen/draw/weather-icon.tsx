import type { VNode } from "preact";
import { Glow, Linear } from "./paint.js";

// Each part is drawn on a square of 100.

const Sun = (): VNode => (
  <>
    <Glow x={50} y={50} r={62} color="#ffc24d" opacity={0.55} />
    {[0, 45, 90, 135, 180, 225, 270, 315].map((angle) => (
      <rect
        x={47.5}
        y={5}
        width={5}
        height={13}
        rx={2.5}
        fill="#ffd977"
        transform={`rotate(${angle} 50 50)`}
      />
    ))}
    <Linear
      stops={[
        [0, "#ffeb9e"],
        [1, "#ffab33"],
      ]}
    >
      <circle cx={50} cy={50} r={24} />
    </Linear>
  </>
);

const Moon = (): VNode => (
  <>
    <Glow x={48} y={52} r={56} color="#b9c8ff" opacity={0.3} />
    <Linear
      stops={[
        [0, "#fff8dc"],
        [1, "#e3d4a0"],
      ]}
    >
      <path d="M47 17a34 34 0 1 0 35 42A28 28 0 0 1 47 17z" />
    </Linear>
    <path
      d="M72 20l2.200 6.300 6.300 2.200-6.300 2.200L72 37l-2.200-6.300-6.300-2.200 6.300-2.200z"
      fill="#fff8dc"
    />
  </>
);

const Cloud = ({ grey, transform }: { grey?: boolean; transform?: string }): VNode => (
  <Linear
    stops={
      grey
        ? [
            [0, "#c3cddd"],
            [1, "#8494ad"],
          ]
        : [
            [0, "#ffffff"],
            [1, "#c9d6ea"],
          ]
    }
  >
    <path
      transform={transform}
      d="M27 76a18 18 0 0 1-2.500-35.800 25 25 0 0 1 47.700-4.100A20 20 0 0 1 73 76z"
    />
  </Linear>
);

const Lines = ({ d, color, width = 5 }: { d: string; color: string; width?: number }): VNode => (
  <path d={d} fill="none" stroke={color} stroke-width={width} stroke-linecap="round" />
);

const raised = "translate(0 -12)";
const drops = (xs: number[], length = 13): VNode => (
  <Lines d={xs.map((x) => `M${x} 73l${-length / 3} ${length}`).join("")} color="#6cc4ff" />
);
const flake = (x: number, y: number): VNode => (
  <Lines d={`M${x} ${y - 7}v14m-6-10.500l12 7m0-7l-12 7`} color="#eaf6ff" width={2.8} />
);
const bolt = (
  <path
    d="M53 50L38 76h11l-4 21 20-29H54l6-18z"
    fill="#ffd45c"
    stroke="#ffd45c"
    stroke-width={2}
    stroke-linejoin="round"
  />
);
const wind = (
  <Lines
    d="M10 40h47a11 11 0 1 0-10.500-14M18 54h60a10 10 0 1 0-9.500-13M10 68h43a10 10 0 1 1-9.500 13"
    color="#e6eefb"
    width={5.5}
  />
);

function parts(condition: string | undefined, night: boolean): VNode[] {
  const [white, grey] = [<Cloud transform={raised} />, <Cloud grey transform={raised} />];
  const orb = night ? <Moon /> : <Sun />;
  switch (condition) {
    case "sunny":
      return [orb];
    case "clear-night":
      return [<Moon />];
    case "partlycloudy":
      return [
        <g transform="translate(27 0) scale(.72)">{orb}</g>,
        <Cloud transform="translate(-3 16) scale(.88)" />,
      ];
    case "cloudy":
      return [
        <Cloud grey transform="translate(34 8) scale(.68)" />,
        <Cloud transform="translate(-4 10) scale(.93)" />,
      ];
    case "rainy":
      return [white, drops([35, 52, 69])];
    case "pouring":
      return [grey, drops([29, 44, 59, 74], 21)];
    case "lightning":
      return [grey, bolt];
    case "lightning-rainy":
      return [grey, drops([29, 76]), bolt];
    case "snowy":
      return [white, flake(29, 78), flake(50, 87), flake(71, 78)];
    case "snowy-rainy":
      return [white, drops([32, 72]), flake(50, 82)];
    case "hail":
      return [grey, <Lines d="M30 75h.1M50 76h.1M70 75h.1M39 89h.1M60 89h.1" color="#eaf6ff" width={8.5} />];
    case "fog":
      return [white, <Lines d="M16 75h54m9 0h5M26 87h6m9 0h36" color="#cbd6e6" />];
    case "windy":
      return [wind];
    case "windy-variant":
      return [
        <Cloud grey transform="translate(22 -6) scale(.78)" />,
        <g transform="translate(0 24) scale(.8)">{wind}</g>,
      ];
    case "exceptional":
      return [
        <path
          d="M50 18l36 62H14z"
          fill="#ffc65c"
          stroke="#ffc65c"
          stroke-width={10}
          stroke-linejoin="round"
        />,
        <Lines d="M50 38v20m0 13v.1" color="#3a2608" width={7} />,
      ];
    default:
      return [
        <g opacity={0.25}>
          <Cloud />
        </g>,
      ];
  }
}

interface IconProps {
  /** Its centre. */
  x: number;
  y: number;
  size: number;
  condition: string | undefined;
  night?: boolean;
}

export const WeatherIcon = ({ x, y, size, condition, night = false }: IconProps): VNode => (
  <g transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`}>
    {parts(condition, night)}
  </g>
);
