import { formatDuration, seconds } from "@homie/core";
import { isDiffuser } from "../devices/diffusers.js";
import type { ServiceCall } from "../home/home.js";
import { membersOf } from "../home/policy/members.js";
import type { Feature } from "../parts.js";
import type { CallFilter, Performer } from "../timeline/cue.js";
import { noResponse } from "../timeline/failures.js";
import type { ToolContext } from "../tools/context.js";
import { ScentKeeper } from "./keeper.js";
import { lengthOf, SCENT } from "./request.js";
import type { Spell } from "./spells.js";

const OBEY_LIMIT_MS = seconds(9);

const switchesOn = ({ service, data }: ServiceCall): boolean =>
  /^(turn_on|toggle|set_percentage|set_preset_mode)$/.test(service) && data?.percentage !== 0;

const goesOff = ({ clock }: ToolContext, { until }: Spell): string =>
  `It goes off in ${formatDuration(Math.max(0, Math.round((until - clock.now()) / 1000)) * 1000)}.`;

/** Opens a spell for each diffuser that a call may switch on, by whatever tool, group or scene. */
function scentLimit(context: ToolContext, keeper: ScentKeeper): CallFilter {
  const { home } = context;
  return (call, { cue }) => {
    const target = switchesOn(call) ? home.entity(call.entityId ?? "") : undefined;
    if (!target || target.domain === "light") return { call };
    const ms = cue && lengthOf(cue);
    if (ms !== undefined) {
      keeper.assertRested(target);
      keeper.open(target.id, { ms, group: cue?.group });
      return { call };
    }
    const idle = [target, ...membersOf(home, target)].filter(
      (each) => isDiffuser(each) && each.state !== "on",
    );
    if (!idle.includes(target)) {
      // The rest of a group or a scene still plays, and a diffuser with no time left goes off at once.
      for (const { id } of idle) keeper.open(id);
      return { call };
    }
    keeper.assertRested(target);
    return { call, note: goesOff(context, keeper.open(target.id)) };
  };
}

function scentPerformer(context: ToolContext, keeper: ScentKeeper): Performer {
  return {
    name: SCENT,
    repeatable: false,
    async perform(cue, stage) {
      const { entityId, group } = cue;
      const diffuser = context.home.entity(entityId);
      if (!diffuser) return { status: "failed", code: "unavailable", note: "That diffuser is gone." };
      if (diffuser.state === "on" && group !== undefined && !keeper.spellOf(entityId))
        return { status: "unchanged", note: "Someone else switched it on, so it is theirs to switch off." };
      const askedEnd = context.clock.now() + (lengthOf(cue) ?? 0);
      // The filter opens the spell, once policy has judged the cue. So this goes even to one that is on.
      await stage.send({ domain: diffuser.domain, service: "turn_on", entityId });
      const isOn = await stage.waitFor(({ state }) => state === "on", OBEY_LIMIT_MS);
      const spell = keeper.spellOf(entityId);
      if (!isOn || !spell) return noResponse(diffuser);
      const held =
        spell.until < askedEnd - seconds(1) ? ' That is as long as "scent" in homie.yaml allows.' : "";
      return { status: "done", note: `${goesOff(context, spell)}${held}` };
    },
    stop({ entityId, group }) {
      if (keeper.spellOf(entityId)?.group === group) keeper.endNow(entityId);
      return Promise.resolve();
    },
  };
}

export function scentFeature(context: ToolContext): Feature {
  const keeper = new ScentKeeper(context);
  context.timeline.addFilter(scentLimit(context, keeper));
  context.timeline.addPerformer(scentPerformer(context, keeper));
  context.timeline.addDuty(() => keeper.isKeeping);
  return { tools: () => [], close: () => keeper.close() };
}
