import { didYouMean, HomieError, localTime, quote } from "@homie/core";
import { namesRoom } from "../home/policy/rules.js";
import type { Feature } from "../parts.js";
import type { CallFilter } from "../timeline/cue.js";
import type { ToolContext } from "../tools/context.js";
import { Phone } from "./phone.js";

function phoneLimits({ config, clock, home }: ToolContext): CallFilter {
  return (call, { entity, cue }) => {
    if (entity.domain !== "phone") return { call };
    const now = localTime(clock.now(), home.timeZone).minuteOfDay;
    const isQuiet = config.haptics.quiet_hours.some(({ from, to }) =>
      from < to ? now >= from && now < to : now >= from || now < to,
    );
    if (isQuiet && !cue?.purpose)
      throw new HomieError(
        "quiet_hours",
        `${entity.name} is kept still by quiet hours. See "haptics" in homie.yaml.`,
      );
    if (entity.state === "away" && cue?.group !== undefined && cue.purpose !== "security")
      throw new HomieError("away", `Whoever has ${entity.name} is not at home, so a run leaves it alone.`);
    const isIphone = entity.attributes.plays_patterns === false;
    return { call, note: isIphone ? "An iPhone plays its usual alert, and no pattern." : undefined };
  };
}

function deadNames({ home }: ToolContext, phone: Phone): string[] {
  const { rooms, person } = phone.options;
  const lacking = (name: string, known: string[]): string =>
    `haptics in homie.yaml names ${quote(name)}, which this home does not have.${didYouMean(name, known)}`;
  return [
    ...(phone.isKnown ? [] : [lacking(phone.service, Object.keys(home.services.notify ?? {}))]),
    ...(person && !home.entity(person) ? [lacking(person, [])] : []),
    ...rooms
      .filter((name) => !home.rooms.some((room) => namesRoom([name], room)))
      .map((name) =>
        lacking(
          name,
          home.rooms.map((room) => room.name),
        ),
      ),
  ];
}

/** Only the phones that homie.yaml lists exist, so no housemate's is buzzed by default. */
export function hapticsFeature(context: ToolContext): Feature {
  const { home, config, timeline, logger } = context;
  const closing = new AbortController();
  const phones = Object.entries(config.haptics.phones).map(
    ([key, options]) => new Phone(context, key, options),
  );
  let isChecked = false;
  timeline.addFilter(phoneLimits(context));
  home.events.on((event) => {
    for (const phone of phones) {
      const isNews =
        event.type === "state" ? event.entity.id === phone.options.person : event.type !== "disconnected";
      if (isNews && home.loaded) phone.report();
    }
    if (event.type !== "connected" || isChecked) return;
    isChecked = true;
    for (const warning of phones.flatMap((phone) => deadNames(context, phone))) logger.warn(warning);
  }, closing.signal);
  return { tools: () => [], close: () => closing.abort() };
}
