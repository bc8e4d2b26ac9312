import { seconds } from "@homie/core";
import { devicesFor, joinLate, levelsAt, narrowSteps, type Step, senseOf, stepsOf } from "@homie/experiences";
import { readLevels } from "@homie/mcp";
import { isJoined } from "../observe.js";
import type { Watch } from "../watch/watch.js";

const FADE_IN_MS = seconds(1);
const FADE_OUT_MS = seconds(3);

/** Brings a following run's look and music into a room, and takes them out again. */
export class Moves {
  constructor(private readonly watch: Watch) {}

  /** A lamp that someone else has lit, a screen or a speaker in use, are theirs. The asker's first room is all the run's. */
  free(room: string, sense: string, isFirst: boolean): string[] {
    const { run, bridge } = this.watch;
    const { speaker } = run.plan.stage;
    const isFree = (id: string): boolean => {
      const state = bridge.home.entity(id)?.state;
      if (isFirst || bridge.timeline.cues({ group: run.id, entityId: id }).length > 0) return true;
      if (sense === "light") return state !== "on";
      return state !== "playing" || id === speaker?.id || isJoined(bridge.home.entity(speaker?.id ?? ""), id);
    };
    // A lamp that is offline gets its cue all the same, and joins in by it if it comes back.
    const hasLeft = (id: string): boolean =>
      sense === "light" ? run.trim.without.includes(id) : run.devices[id]?.left !== undefined;
    return devicesFor(sense, run.plan.stage)
      .filter(({ id, room: its }) => its === room && !hasLeft(id) && isFree(id))
      .map(({ id }) => id);
  }

  enter(room: string, ids: readonly string[]): Promise<void> {
    return this.#play(`Follow into ${room}`, this.#planned(ids));
  }

  leave(room: string, ids: readonly string[]): Promise<void> {
    const steps = ids.flatMap((id): Step | [] => {
      const [base, sense] = [{ atMs: 0, targets: [id] }, this.watch.run.devices[id]?.sense];
      if (sense === "screen") return { ...base, sense, show: "off" };
      const switches = stepsOf(this.watch.run.score, id).some(
        (step) => step.sense === "light" && step.switches,
      );
      return sense === "light"
        ? { ...base, sense, brightness: 0, switches, overMs: switches ? 0 : FADE_OUT_MS }
        : [];
    });
    return this.#play(`Leave ${room}`, steps);
  }

  /** A speaker that can join the leader carries on mid-song. Another starts the same music afresh. */
  async bringMusic(room: string, id: string): Promise<void> {
    const { run, bridge, book, team } = this.watch;
    const { speaker, joined = [] } = run.plan.stage;
    if (!speaker) return;
    const title = `Music into ${room}`;
    const volume = this.#volume();
    const isOn = bridge.home.entity(speaker.id)?.state === "playing";
    if (id === speaker.id && isOn)
      return this.#play(title, [this.#sound(id, { volume, overMs: FADE_IN_MS })]);
    if ((isOn || !speaker.playing) && joined.some((one) => one.id === id) && !run.devices[speaker.id]?.left) {
      // After a pause, the leader starts again unheard.
      if (!isOn)
        await this.#play(
          title,
          this.#planned([speaker.id]).map((step) => ({ ...step, volume: 0 })),
        );
      await this.#play(title, [this.#sound(id, { volume })]);
      await this.#play(title, [this.#sound(speaker.id, { join: [id] })], false);
      if (isJoined(bridge.home.entity(speaker.id), id)) return;
    }
    if (!speaker.playing) return this.#play(title, this.#planned([id]));
    const name = bridge.home.nameOf(id);
    if (isOn)
      book.trouble(
        run,
        team.kai,
        `${name} cannot be joined to ${speaker.name}, so your music cannot follow you there.`,
      );
  }

  /** The leader plays on unheard, as most groups fall silent without theirs. */
  takeMusic(room: string, id: string): Promise<void> {
    const { run, bridge } = this.watch;
    const { speaker, joined = [] } = run.plan.stage;
    const title = `Music out of ${room}`;
    if (id !== speaker?.id) {
      const follows = isJoined(bridge.home.entity(speaker?.id ?? ""), id);
      return this.#play(title, [this.#sound(id, follows ? { unjoin: true } : { stop: true })]);
    }
    if (joined.length > 0) return this.#play(title, [this.#sound(id, { volume: 0, overMs: FADE_OUT_MS })]);
    return speaker.playing ? Promise.resolve() : this.#play(title, [this.#sound(id, { stop: true })]);
  }

  /** Someone's own music keeps the volume that they gave it. */
  #volume(): number | undefined {
    const { run, bridge, controls } = this.watch;
    const { speaker } = run.plan.stage;
    const player = speaker?.playing ? bridge.home.entity(speaker.id) : undefined;
    run.ownVolume ??= player && readLevels(player).volume;
    const planned = stepsOf(run.plan.following?.steps ?? [], speaker?.id ?? "");
    return run.ownVolume ?? levelsAt(planned, controls.timeMs(run)).volume;
  }

  #sound(id: string, change: Partial<Extract<Step, { sense: "sound" }>>): Step {
    return { sense: "sound", atMs: 0, targets: [id], ...change };
  }

  #planned(ids: readonly string[]): Step[] {
    const { run, controls } = this.watch;
    const steps = narrowSteps(run.plan.following?.steps ?? [], (id) => ids.includes(id));
    return joinLate(steps, controls.timeMs(run), FADE_IN_MS);
  }

  /** What the devices were to play before is dropped, so that the score stays short and a replay cannot bring it back. */
  async #play(title: string, all: readonly Step[], replaces = true): Promise<void> {
    const { run, controls } = this.watch;
    const steps = narrowSteps(all, (id) => !run.trim.without.includes(id));
    const ids = [...new Set(steps.flatMap(({ targets }) => targets))];
    if (replaces) {
      run.score = narrowSteps(run.score, (id) => !ids.includes(id));
      await controls.cancelCues(run, ids);
    }
    const briefs = [...new Set(steps.map(senseOf))].map((sense) => ({
      sense,
      text: title,
      devices: devicesFor(sense, run.plan.stage).map(({ id }) => id),
      steps: steps.filter((step) => senseOf(step) === sense),
    }));
    await controls.play(run, title, briefs, { minor: true });
  }
}
