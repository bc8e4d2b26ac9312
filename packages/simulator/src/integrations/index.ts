import { adaptiveLighting } from "./adaptive-lighting.js";
import { dashCast } from "./dash-cast.js";
import type { Integration } from "./integration.js";

export const INTEGRATIONS: readonly Integration[] = [adaptiveLighting, dashCast];
