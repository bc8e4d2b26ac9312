import { formatDuration, minutes } from "@homie/core";
import { z } from "zod";
import { diffusing } from "../../scent/request.js";
import { DIFFUSER_DOMAINS, isDiffuser } from "../diffusers.js";
import { type DeviceKind, writes } from "../kind.js";
import fan from "./fan.js";
import humidifier from "./humidifier.js";
import plug from "./switch.js";

const ORDINARY: readonly DeviceKind[] = [fan, humidifier, plug];

export default {
  domains: DIFFUSER_DOMAINS,
  only: isDiffuser,
  isPlain: true,
  noun: () => "scent diffuser",
  actions(diffuser, context) {
    const { longest } = context.config.scent;
    const length = z
      .number()
      .positive()
      .max(1440)
      .describe(`It runs for ${formatDuration(longest)} at most`);
    const ordinary = ORDINARY.find(({ domains }) => domains.includes(diffuser.domain));
    return [
      writes("diffuse", { minutes: length.optional() }, (args) =>
        diffusing(args.minutes === undefined ? longest : minutes(args.minutes)),
      ),
      ...(ordinary?.actions(diffuser, context) ?? []),
    ];
  },
} satisfies DeviceKind;
