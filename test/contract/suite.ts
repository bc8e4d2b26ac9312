import { describe } from "vitest";
import { callsContract } from "./calls.js";
import { connectionContract } from "./connection.js";
import { devicesContract } from "./devices.js";
import { lightsContract } from "./lights.js";
import { linkContract } from "./link.js";
import { questionsContract } from "./questions.js";
import { registriesContract } from "./registries.js";
import type { Load } from "./subject.js";

/** All that Homie relies on Home Assistant for. The simulator and the real one must both pass it. */
export function contractSuite(load: Load) {
  describe("the connection", () => {
    connectionContract(load);
  });
  describe("the link", () => {
    linkContract(load);
  });
  describe("service calls", () => {
    callsContract(load);
  });
  describe("lights", () => {
    lightsContract(load);
  });
  describe("other devices", () => {
    devicesContract(load);
  });
  describe("questions", () => {
    questionsContract(load);
  });
  describe("registries", () => {
    registriesContract(load);
  });
}
