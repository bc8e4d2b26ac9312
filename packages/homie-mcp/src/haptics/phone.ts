import { days, HomieError, minutes, SlidingWindow, toKey } from "@homie/core";
import { z } from "zod";
import type { HostedEntity, ServiceCall } from "../home/home.js";
import { namesRoom } from "../home/policy/rules.js";
import type { Parts } from "../parts.js";
import { type HapticsConfig, phoneIdOf } from "./config.js";
import { patterns } from "./patterns.js";

const SHOWN_SECONDS = 30;

const vibration = z.object({ pattern: z.string(), text: z.string().optional() });

/** The notification that makes the companion app vibrate. iOS passes over the keys that are Android's. */
function notificationFor({ pattern, text }: z.output<typeof vibration>): Record<string, unknown> {
  const timings = patterns()[pattern] ?? [];
  return {
    // The app obeys some messages as commands, so a caller's words go in the title. Android may read that as HTML.
    title: text?.replace(/[<>]/g, " ") ?? "Homie",
    message: text ? "From Homie" : `A ${pattern} buzz`,
    data: {
      // An Android channel keeps the first pattern that it is given, for good.
      channel: `Homie ${pattern} (${timings.join(" ")})`,
      vibrationPattern: timings.join(", "),
      importance: "high",
      // Together these deliver it now or never, even to a phone that is dozing.
      priority: "high",
      ttl: 0,
      tag: "homie-vibration",
      timeout: SHOWN_SECONDS,
    },
  };
}

/** One phone of the companion app, as an entity of Homie's own. Home Assistant's takes no vibration pattern. */
export class Phone {
  readonly id: string;
  readonly service: string;
  readonly #limits: { window: SlidingWindow; words: string }[];
  readonly #hosted: HostedEntity;
  #reported = "";

  constructor(
    private readonly parts: Pick<Parts, "home" | "clock" | "config">,
    key: string,
    readonly options: HapticsConfig["phones"][string],
  ) {
    const { clock, home, config } = parts;
    const { per_minute: perMinute, per_day: perDay } = config.haptics;
    this.id = phoneIdOf(key);
    this.service = key.replace(/^notify\./, "");
    this.#limits = [
      { window: new SlidingWindow(clock, perMinute, minutes(1)), words: `${perMinute} a minute` },
      { window: new SlidingWindow(clock, perDay, days(1)), words: `${perDay} a day` },
    ];
    this.#hosted = home.host(this.id, undefined, (call) => this.#vibrate(call));
  }

  get isKnown(): boolean {
    return this.parts.home.services.notify?.[this.service] !== undefined;
  }

  report(): void {
    const { home } = this.parts;
    const slug = this.id.slice("phone.".length);
    const { rooms, person } = this.options;
    const device = home
      .entities()
      .find((each) => each.platform === "mobile_app" && toKey(each.device?.name ?? "") === slug)?.device;
    const isAway =
      person !== undefined && !/^(home|unknown|unavailable)$/.test(home.entity(person)?.state ?? "unknown");
    const state = this.isKnown ? (isAway ? "away" : "ready") : "unavailable";
    const attributes = {
      friendly_name: device?.name ?? slug.replaceAll("_", " "),
      rooms: home.rooms.filter((room) => namesRoom(rooms, room)).map(({ id }) => id),
      ...(device?.manufacturer === "Apple" && { plays_patterns: false }),
    };
    const news = JSON.stringify([state, attributes]);
    if (news === this.#reported) return;
    this.#reported = news;
    this.#hosted.report(state, attributes);
  }

  async #vibrate({ data }: ServiceCall): Promise<void> {
    const { home } = this.parts;
    if (home.trouble) throw home.trouble;
    for (const { window, words } of this.#limits)
      if (window.take(this.id) > 0)
        throw new HomieError(
          "rate_limit",
          `A phone takes ${words} at most. Try later, or see "haptics" in homie.yaml.`,
        );
    await home.call({
      domain: "notify",
      service: this.service,
      data: notificationFor(vibration.parse(data)),
    });
  }
}
