import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { device, startHome } from "./home.js";

const docs = readFileSync(new URL("../../docs/requests.md", import.meta.url), "utf8");
const SPANISH = /```yaml\n(# languages\/es\.yaml[^`]+)```/.exec(docs)![1]!;

const home = {
  language: "es-419",
  expose: "all" as const,
  areas: [{ name: "Cocina" }, { name: "Salón" }],
  entities: [
    device("light.cocina", "Techo", "Cocina", "off", { supported_color_modes: ["brightness"] }),
    device("light.salon", "Rincón", "Salón", "on", { supported_color_modes: ["brightness"] }),
  ],
};

it("speaks the language of the manual's example, which is one file", async () => {
  const { say, house, touched } = await startHome({ home, files: { "languages/es.yaml": SPANISH } });
  expect((await say("no enciendas la luz de la cocina")).outcome).toBe("refused");
  expect((await say("¿Está encendida la luz del salón?")).reply).toBe("Sí. Rincón: encendido.");
  expect(touched()).toEqual([]);
  expect((await say("Pon la luz de la cocina al veinte por ciento")).reply).toBe("Techo: al 20 %.");
  expect((await say("apaga todas las luces menos la cocina")).reply).toBe("Rincón: apagado.");
  expect(house.state("light.cocina").attributes.brightness).toBe(51);
  expect((await say("turn off the cocina lights")).reply).toBe("Techo is now off.");
});

it("uses English where Home Assistant's language has no file", async () => {
  const { say } = await startHome({ home });
  expect((await say("turn on the cocina lights")).reply).toBe("Techo is now on.");
});
