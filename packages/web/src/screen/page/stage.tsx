import type { ScreenView } from "@homie/core";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Cards } from "../cards/layout.js";
import { type Backdrop, backdropOf, layersOf, stretches } from "../scenes/backdrop.js";
import { type Layer, SCENE_HEIGHT, SCENE_WIDTH } from "../scenes/scene.js";

const FADE_MS = 900;
const SHORT_SIDE = 1080;

interface Size {
  widthPx: number;
  heightPx: number;
}

/** Keeps what was there before `id` changed, until the new has faded in. An opaque thing needs no fade out. */
function CrossFade({ id, opaque, children }: { id: string; opaque?: boolean; children: VNode }): VNode {
  const slides = useRef<{ id: string; key: number; content: VNode }[]>([]);
  const [, redraw] = useState(0);
  const last = slides.current[slides.current.length - 1];
  if (last?.id === id) last.content = children;
  else slides.current = [...slides.current.slice(-2), { id, key: (last?.key ?? 0) + 1, content: children }];
  useEffect(() => {
    const timer = setTimeout(() => {
      slides.current = slides.current.slice(-1);
      redraw((count) => count + 1);
    }, FADE_MS);
    return () => clearTimeout(timer);
  }, [id]);
  return (
    <>
      {slides.current.map(({ key, content }, index, all) => (
        <div key={key} class={`fill ${opaque || index === all.length - 1 ? "arriving" : "leaving"}`}>
          {content}
        </div>
      ))}
    </>
  );
}

function drawLayer({ art, area = [0, 0, SCENE_WIDTH, SCENE_HEIGHT], motion }: Layer): VNode {
  const [x, y, width, height] = area;
  const across = (units: number): string => `${(units / SCENE_WIDTH) * 100}%`;
  const down = (units: number): string => `${(units / SCENE_HEIGHT) * 100}%`;
  const place = { left: across(x), top: down(y), width: across(width), height: down(height) };
  const timing = motion && {
    animationName: motion[0],
    animationDuration: `${motion[1]}s`,
    animationDelay: `${-(motion[2] ?? 0)}s`,
  };
  return (
    <div class={motion ? `layer moving ${motion[0]}` : "layer"} style={{ ...place, ...timing }}>
      <svg viewBox={area.join(" ")} preserveAspectRatio="none">
        {art}
      </svg>
    </div>
  );
}

function Scenery({ backdrop, widthPx, heightPx }: { backdrop: Backdrop } & Size): VNode {
  // Its key holds the whole backdrop, so the layers are built once.
  const layers = useMemo(() => layersOf(backdrop).map(drawLayer), []);
  const scale = Math.max(widthPx / SCENE_WIDTH, heightPx / SCENE_HEIGHT);
  const [width, height] = stretches(backdrop)
    ? [widthPx, heightPx]
    : [SCENE_WIDTH * scale, SCENE_HEIGHT * scale];
  const place = {
    left: `${(widthPx - width) / 2}px`,
    top: `${(heightPx - height) / 2}px`,
    width: `${width}px`,
    height: `${height}px`,
  };
  return (
    <div class="fill backdrop" role="img" aria-label={backdrop.scene ?? "background"}>
      <div class="layer" style={place}>
        {layers}
      </div>
    </div>
  );
}

/** The backdrop and the cards fade apart, so a scene plays on under a story's changing lines. */
export function Stage({ view, nowMs, ...size }: { view: ScreenView; nowMs: number } & Size): VNode {
  const backdrop = backdropOf(view);
  const unitsPerPx = SHORT_SIDE / Math.max(1, Math.min(size.widthPx, size.heightPx));
  const [width, height] = [size.widthPx * unitsPerPx, size.heightPx * unitsPerPx];
  return (
    <main>
      <CrossFade id={JSON.stringify(backdrop)} opaque>
        <Scenery backdrop={backdrop} {...size} />
      </CrossFade>
      <CrossFade id={view.id}>
        <svg class="cards" viewBox={`0 0 ${width} ${height}`}>
          <Cards view={view} nowMs={nowMs} width={width} height={height} />
        </svg>
      </CrossFade>
    </main>
  );
}
