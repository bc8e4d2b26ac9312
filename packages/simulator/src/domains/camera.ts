import type { Domain } from "../hub/domain.js";

/** One grey pixel. */
export const CAMERA_GIF = Buffer.from("R0lGODlhAQABAIAAAICAgAAAACwAAAAAAQABAAACAkQBADs=", "base64");

const TOKEN = "simulated";

export const picturePathOf = (entityId: string): string => `/api/camera_proxy/${entityId}?token=${TOKEN}`;

export const camera: Domain = {
  states: ["idle", "recording", "streaming"],
  attributes: { supported_features: 0 },
  present: ({ id, state, attributes }) => ({
    state,
    attributes: { access_token: TOKEN, entity_picture: picturePathOf(id), ...attributes },
  }),
};
