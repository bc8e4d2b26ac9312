import { shorten } from "@homie/core";
import { becomes, CHANGES, command, type DeviceKind, serviceCall, writes } from "../kind.js";
import { describeScript } from "../script-description.js";
import { ArgumentNames, toArguments, withoutSections } from "../service-fields.js";

export default {
  domains: ["script"],
  noun(script, { home }) {
    const purpose = describeScript(script, home.services)?.description?.trim().replace(/\.$/, "");
    return purpose ? `script (${shorten(purpose, 240)})` : "script";
  },
  actions(script, { home }) {
    const names = new ArgumentNames();
    const args = toArguments(withoutSections(describeScript(script, home.services)?.fields), (key, field) =>
      names.claim(key, field, "script"),
    );
    return [
      // The script's own service would hold the call until the script ends.
      writes("run", args.fields, (given) => {
        const variables = args.toData(given);
        const data = Object.keys(variables).length > 0 ? { variables } : {};
        return serviceCall(script, "turn_on", "run", { ...CHANGES, data });
      }),
      command(script, "stop", "turn_off", { ...becomes("off"), repeatable: false }),
    ];
  },
} satisfies DeviceKind;
