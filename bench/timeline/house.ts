// A simulated house in a process of its own, so that its work is not counted as Homie's.
import { systemClock } from "@homie/core";
import { House, serveHouse } from "@homie/simulator";

const entities = Array.from({ length: Number(process.argv[2]) }, (_, index) => ({
  entity_id: `light.lamp_${index}`,
  area: `room_${index % 20}`,
  state: "on",
  attributes: { brightness: 26 },
}));
const { url } = await serveHouse(new House({ home: { entities }, clock: systemClock }));
process.send?.(url);
process.on("disconnect", () => process.exit());
