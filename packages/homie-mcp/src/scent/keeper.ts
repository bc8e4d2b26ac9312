import {
  type Caller,
  type Cancel,
  clamp,
  codeOf,
  formatDuration,
  HomieError,
  messageOf,
  minutes,
  OWNER,
  seconds,
} from "@homie/core";
import { isDiffuser } from "../devices/diffusers.js";
import { becomes, serviceCall } from "../devices/kind.js";
import type { Entity } from "../home/entity.js";
import type { HomeEvent } from "../home/home.js";
import type { Change } from "../timeline/cue.js";
import { isDisconnection } from "../timeline/failures.js";
import type { ToolContext } from "../tools/context.js";
import { timerChange, timerOf } from "./device-timer.js";
import { runHomeAssistantTimer } from "./home-assistant-timer.js";
import { type Spell, Spells } from "./spells.js";

const KEEPER: Caller = { ...OWNER, name: "scent limit" };
// Longer than the 30 s at which many integrations poll.
const START_LIMIT_MS = minutes(1);
const RETRY_MS = seconds(40);
// A call's context is learnt from its result, which can come after its report.
const CONTEXT_WAIT_MS = seconds(2);
const SHORTEST_SPELL_MS = minutes(1);

/** Switches off each diffuser that Homie switched on. It holds no cue for that, so nobody can cancel it. */
export class ScentKeeper {
  readonly #spells: Spells;
  readonly #timers = new Map<string, Cancel>();
  /** The end that each diffuser's outside timers were last set for. */
  readonly #armedFor = new Map<string, number>();
  readonly #closing = new AbortController();

  constructor(private readonly context: ToolContext) {
    const { store, clock, config, home } = context;
    this.#spells = new Spells(store, clock, config.scent);
    // A spell that outlived its Homie ends at the first connection.
    for (const id of this.#spells.openIds) this.#cutShort(id);
    home.events.on((event) => this.#hear(event), this.#closing.signal);
  }

  /** Whether a diffuser that can be reached has yet to be switched off. */
  get isKeeping(): boolean {
    return this.#spells.openIds.some((id) => /^(on|off)$/.test(this.context.home.entity(id)?.state ?? ""));
  }

  spellOf(id: string): Spell | undefined {
    return this.#spells.of(id);
  }

  assertRested({ id, name }: Entity): void {
    const { longest } = this.context.config.scent;
    if (this.#spells.of(id) || this.#spells.leftMs(id) >= Math.min(SHORTEST_SPELL_MS, longest / 2)) return;
    const wait = formatDuration(Math.ceil(this.#spells.restLeftMs(id) / 1000) * 1000);
    throw new HomieError(
      "resting",
      `${name} has run for its longest time, ${formatDuration(longest)}. Try again in ${wait}, or see "scent" in homie.yaml.`,
    );
  }

  /** Opens a spell, or with a length moves the end of the open one. Call it before switching on. */
  open(id: string, { ms, group }: { ms?: number; group?: string } = {}): Spell {
    const now = this.context.clock.now();
    const open = this.#spells.of(id);
    if (open && ms === undefined) return open;
    const { since = now, latest = now + this.#spells.leftMs(id) } = open ?? {};
    const spell = {
      ...open,
      since,
      latest,
      until: Math.min(latest, now + (ms ?? Number.POSITIVE_INFINITY)),
      group,
    };
    this.#spells.save(id, spell);
    // This may be called while a command is being sent.
    queueMicrotask(() => this.#review(id));
    return spell;
  }

  endNow(id: string): void {
    this.#cutShort(id);
    this.#review(id);
  }

  close(): void {
    this.#closing.abort();
    for (const cancel of this.#timers.values()) cancel();
  }

  #cutShort(id: string): void {
    const spell = this.#spells.of(id);
    if (spell) spell.until = Math.min(spell.until, this.context.clock.now());
  }

  #hear(event: HomeEvent): void {
    if (event.type === "connected") {
      this.#armedFor.clear();
      for (const id of this.#spells.openIds) this.#review(id);
    }
    if (event.type !== "state" || event.missed || event.entity.state === event.previous?.state) return;
    const { entity, previous } = event;
    if (this.#spells.of(entity.id)) return this.#review(entity.id);
    // A hand that follows Homie's "off" within 5 s carries that call's context.
    const mayBeOurs = previous?.state === "off" && entity.context.id !== previous.context.id;
    if (entity.state === "on" && mayBeOurs && isDiffuser(entity))
      this.#after(entity.id, CONTEXT_WAIT_MS, () => this.#adopt(entity));
  }

  /** A script that Homie ran may have switched it on. */
  #adopt(switchedOn: Entity): void {
    const { home } = this.context;
    const now = home.entity(switchedOn.id);
    if (now?.changedAt === switchedOn.changedAt && home.isOwnDoing(switchedOn)) this.open(switchedOn.id);
  }

  #after(id: string, ms: number, run: () => void): void {
    this.#timers.get(id)?.();
    this.#timers.set(id, this.context.clock.after(ms, run));
  }

  #review(id: string): void {
    const { home, clock } = this.context;
    const [spell, diffuser, now] = [this.#spells.of(id), home.entity(id), clock.now()];
    if (this.#closing.signal.aborted || !spell || !diffuser || home.trouble) return;
    if (diffuser.state === "off") return this.#reviewOff(diffuser, spell);
    if (diffuser.state !== "on") return;
    if (!spell.seenOn) this.#spells.save(id, Object.assign(spell, { seenOn: true }));
    if (now >= spell.until) {
      this.#send(id, serviceCall(diffuser, "turn_off", "switch off, as its time is up", becomes("off")));
      return this.#after(id, RETRY_MS, () => this.#review(id));
    }
    this.#after(id, spell.until - now, () => this.endNow(id));
    if (this.#armedFor.get(id) !== spell.until) this.#arm(diffuser, spell, spell.until - now);
  }

  #reviewOff(diffuser: Entity, spell: Spell): void {
    const { id, changedAt } = diffuser;
    const now = this.context.clock.now();
    const waitMs = spell.since + START_LIMIT_MS - now;
    if (!spell.seenOn && waitMs > 0) return this.#after(id, waitMs, () => this.#review(id));
    this.#timers.get(id)?.();
    this.#armedFor.delete(id);
    if (spell.seenOn) this.#spells.end(id, clamp(changedAt, spell.since, Math.max(spell.since, now)));
    else this.#spells.save(id, undefined);
    // A countdown that is left running would end the next person's use, and on some plugs it toggles.
    if (spell.timed) this.#setOwnTimer(diffuser, 0);
  }

  /** Sets the timers that hold if Homie dies. */
  #arm(diffuser: Entity, spell: Spell, ms: number): void {
    const { home, logger } = this.context;
    this.#armedFor.set(diffuser.id, spell.until);
    if (this.#setOwnTimer(diffuser, ms))
      this.#spells.save(diffuser.id, Object.assign(spell, { timed: true }));
    if (!home.isAdmin) return;
    runHomeAssistantTimer(home, diffuser, ms).catch((error: unknown) => {
      if (!isDisconnection(codeOf(error)))
        logger.warn(`Home Assistant keeps no timer for ${diffuser.id}: ${messageOf(error)}`);
    });
  }

  #setOwnTimer(diffuser: Entity, ms: number): boolean {
    const { home, policy } = this.context;
    const timer = timerOf(home, diffuser);
    const change = timer && !policy.isDenied(timer) && timerChange(timer, ms);
    if (change) this.#send(timer.id, change);
    return Boolean(change);
  }

  #send(id: string, change: Change): void {
    const { timeline, logger } = this.context;
    const warn = (cause: string | undefined): void =>
      logger.warn(`The scent limit could not set ${id}: ${cause}`);
    timeline.safeguard(id, change, KEEPER).then(
      ([report]) => report?.status === "failed" && warn(report.note),
      (error: unknown) => warn(messageOf(error)),
    );
  }
}
