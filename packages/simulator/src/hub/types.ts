import type { Color } from "@homie/core";

export type Attributes = Record<string, unknown>;
export type ServiceData = Record<string, unknown>;

export interface Reading {
  state: string;
  attributes: Attributes;
}

export type Change = Partial<Reading>;

export interface Context {
  id: string;
  parent_id: string | null;
  user_id: string | null;
}

/** A state as `get_states` gives it. */
export interface State extends Reading {
  entity_id: string;
  last_changed: string;
  last_reported: string;
  last_updated: string;
  context: Context;
}

export interface HouseEvent {
  event_type: string;
  data: Record<string, unknown>;
  origin: "LOCAL";
  time_fired: string;
  context: Context;
}

/** A `call_service` that a client sent, whether or not it was accepted. */
export interface Call {
  at: number;
  domain: string;
  service: string;
  entityIds: string[];
  data: ServiceData;
}

/** What reached one device, after Home Assistant's conversions: a lamp's brightness is 0 to 255. */
export interface Command {
  at: number;
  entityId: string;
  service: string;
  data: ServiceData;
}

/** What a person in the room would find, whatever Home Assistant believes. */
export interface Physical {
  on: boolean;
  /** Percent, unrounded; 0 for a lamp that is dark. */
  brightness?: number;
  color?: Color;
  /** Percent. */
  volume?: number;
  playing?: boolean;
  /** The id or URL that a player was last given. */
  media?: string;
  /** The page on a screen. */
  url?: string;
}
