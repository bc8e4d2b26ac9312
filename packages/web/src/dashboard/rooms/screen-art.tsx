import type { SceneName, ScreenView } from "@homie/core";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Cards } from "../../screen/cards/layout.js";
import { type Backdrop, backdropOf, layersOf } from "../../screen/scenes/backdrop.js";
import { SCENE_HEIGHT, SCENE_WIDTH } from "../../screen/scenes/scene.js";
import { nowMs } from "../live.js";

const frame = { viewBox: `0 0 ${SCENE_WIDTH} ${SCENE_HEIGHT}`, preserveAspectRatio: "xMidYMid slice" };

const paint = (backdrop: Backdrop): VNode => (
  <>
    <rect width={SCENE_WIDTH} height={SCENE_HEIGHT} />
    {layersOf(backdrop).map(({ art }) => art)}
  </>
);

export const SceneArt = ({ scene }: { scene: SceneName }): VNode => (
  <svg class="art" aria-hidden="true" {...frame}>
    {paint({ scene, palette: [] })}
  </svg>
);

/** A screen's content, drawn by the code that draws it on the screen. */
export function ScreenArt({
  view,
  box,
}: {
  view: ScreenView;
  box?: Record<"x" | "y" | "width" | "height", number>;
}): VNode {
  const minute = Math.floor(nowMs() / 60_000);
  return useMemo(
    () => (
      <svg class="art" aria-hidden="true" {...frame} {...box}>
        {paint(backdropOf(view))}
        <Cards view={view} nowMs={nowMs()} width={SCENE_WIDTH} height={SCENE_HEIGHT} />
      </svg>
    ),
    [JSON.stringify(view), minute],
  );
}
