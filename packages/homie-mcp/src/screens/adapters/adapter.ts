import type { Entity } from "../../home/entity.js";
import type { Home, ServiceCall } from "../../home/home.js";
import type { AdapterName } from "../config.js";

/** One way to put something of ours on a device. It only builds calls; the timeline sends them. */
export interface Adapter {
  name: AdapterName;
  fits(entity: Entity, home: Home): boolean;
  /** The device takes no command in standby, so it is switched on first. */
  mustBeOn?: boolean;
  /** Calls that wake its display. The policy may refuse them, and the page goes up all the same. */
  lightUp?(entity: Entity, home: Home): ServiceCall[];
  /** The page that it has open, to go back to. */
  pageNow?(entity: Entity, home: Home): string | undefined;
  putUp(url: string, entity: Entity): ServiceCall[];
  takeDown(entity: Entity, pageBefore?: string): ServiceCall[];
  /** What to check when the device took the call and nothing came of it. */
  advice: string;
}
