import type { ScreenView } from "@homie/core";
import { renderToString } from "preact-render-to-string";
import { Cards } from "./cards/layout.js";
import { backdropOf, layersOf } from "./scenes/backdrop.js";
import { SCENE_HEIGHT, SCENE_WIDTH } from "./scenes/scene.js";

/** The page at one moment, as an SVG document. It needs no browser. */
export const posterSvg = (view: ScreenView, nowMs: number): string =>
  renderToString(
    <svg xmlns="http://www.w3.org/2000/svg" viewBox={`0 0 ${SCENE_WIDTH} ${SCENE_HEIGHT}`}>
      <rect width={SCENE_WIDTH} height={SCENE_HEIGHT} />
      {layersOf(backdropOf(view)).map((layer) => layer.art)}
      <Cards view={view} nowMs={nowMs} width={SCENE_WIDTH} height={SCENE_HEIGHT} still />
    </svg>,
  );
