import { quote } from "@homie/core";
import { z } from "zod";
import { numberAttribute, textAttribute } from "../../home/entity.js";
import type { Change } from "../../timeline/cue.js";
import { becomes, type DeviceKind, serviceCall, writes } from "../kind.js";

export default {
  domains: ["text", "input_text"],
  isPlain: true,
  noun: () => "text setting",
  actions(entity) {
    const [shortest, pattern] = [numberAttribute(entity, "min") ?? 0, textAttribute(entity, "pattern")];
    const sized = z
      .string()
      .min(shortest)
      .max(numberAttribute(entity, "max") ?? 255);
    const setTo = (value: string): Change => {
      const shown = textAttribute(entity, "mode") === "password" ? "a new password" : quote(value);
      return serviceCall(entity, "set_value", `set to ${shown}`, { data: { value }, ...becomes(value) });
    };
    return [
      // The pattern is Python's, so Home Assistant checks it.
      writes("set_value", { value: pattern ? sized.describe(`Must match ${pattern}`) : sized }, ({ value }) =>
        setTo(value),
      ),
      shortest === 0 && writes("clear", {}, () => setTo("")),
    ];
  },
} satisfies DeviceKind;
