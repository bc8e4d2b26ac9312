import { hasFeature, numberAttribute, textAttribute } from "../../home/entity.js";
import { percent } from "../fields.js";
import { type CallOptions, command, type DeviceKind, serviceCall, writes } from "../kind.js";
import { POSITION_TOLERANCE, travelActions } from "../travel.js";

const [OPEN_TILT, CLOSE_TILT, STOP_TILT, SET_TILT_POSITION] = [16, 32, 64, 128];

const tiltsTo = (tilt: number): CallOptions => ({
  expect: { attributes: { current_tilt_position: tilt }, tolerance: POSITION_TOLERANCE },
});

export default {
  domains: ["cover"],
  isPlain: true,
  noun: (cover) => textAttribute(cover, "device_class")?.replace("garage", "garage door") ?? "cover",
  actions(cover) {
    // Slats that turn through a half circle are open in the middle, and closed at either end.
    const openTilt = numberAttribute(cover, "open_tilt_position") ?? 100;
    const closedTilt = Number([cover.attributes.closed_tilt_positions].flat()[0] ?? 0);
    return [
      ...travelActions(cover),
      hasFeature(cover, OPEN_TILT) && command(cover, "open_tilt", "open_cover_tilt", tiltsTo(openTilt)),
      hasFeature(cover, CLOSE_TILT) && command(cover, "close_tilt", "close_cover_tilt", tiltsTo(closedTilt)),
      hasFeature(cover, STOP_TILT) && command(cover, "stop_tilt", "stop_cover_tilt"),
      hasFeature(cover, SET_TILT_POSITION) &&
        writes("set_tilt", { tilt: percent }, (args) => {
          const tilt = Math.round(args.tilt);
          const options = { ...tiltsTo(tilt), data: { tilt_position: tilt } };
          return serviceCall(cover, "set_cover_tilt_position", `tilt to ${tilt}%`, options);
        }),
    ];
  },
} satisfies DeviceKind;
