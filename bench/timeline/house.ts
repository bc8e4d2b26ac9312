// A simulated house in a process of its own, so that its work is not counted as Homie's.
import { systemClock } from "@homie/core";
import { House, largeHome, serveHouse } from "@homie/simulator";

const [lampCount = 0, entityCount = 0] = process.argv.slice(2).map(Number);
const lamps = Array.from({ length: lampCount }, (_, index) => ({
  entity_id: `light.lamp_${index}`,
  area: `room_${index % 20}`,
  state: "on",
  attributes: { brightness: 26 },
}));
const home = largeHome(entityCount - lampCount);
home.entities?.push(...lamps);
const { url } = await serveHouse(new House({ home, clock: systemClock }));
process.send?.(url);
process.on("disconnect", () => process.exit());
