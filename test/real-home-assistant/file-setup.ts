import { afterAll } from "vitest";
import { endTurnAtRealHome } from "./use-real-home.js";

afterAll(endTurnAtRealHome);
