import { type Caller, formatDuration, HomieError, messageOf } from "@homie/core";
import { type Brief, devicesFor, SENSES, senseOf, sensesOf } from "@homie/experiences";
import { actingFor } from "../agents/job.js";
import type { Team } from "../agents/team.js";
import { type ToolAnswer, withTools } from "../agents/tool-client.js";
import type { Parts } from "../parts.js";
import { isJoined, isOffline } from "./observe.js";
import { type Ending, outranks, planTimeMs, playsMusicOn, type Run } from "./run.js";
import { summarize, titleOf } from "./summary.js";

/** The few moves with which Kai steers a run. Direction, reactions and recovery are all made of these. */
export class Controls {
  constructor(
    private readonly parts: Parts,
    private readonly team: Team,
  ) {}

  get kai(): string {
    return this.team.kai;
  }

  timeMs(run: Run): number {
    return planTimeMs(run, this.parts.bridge.clock.now());
  }

  /** Briefs whose steps count from this moment. */
  async play(
    run: Run,
    title: string,
    briefs: readonly Brief[],
    { composed = false, minor = false } = {},
  ): Promise<void> {
    const atMs = Math.max(1, this.timeMs(run));
    const wanted = briefs.filter((brief) => brief.devices.some((id) => !run.trim.without.includes(id)));
    await Promise.all(
      wanted.map((brief) => this.team.assign({ run, title, brief, atMs, composed }, { minor })),
    );
  }

  /** Has the score scheduled afresh, after it or its trim has changed. */
  async replay(
    run: Run,
    title: string,
    senses: readonly string[] = sensesOf(run.plan.stage),
    replayFromMs = this.timeMs(run),
  ): Promise<void> {
    this.parts.book.save(run);
    const atMs = this.timeMs(run);
    const briefs = senses
      .filter((sense) => run.score.some((step) => senseOf(step) === sense))
      .map((sense) => ({
        sense,
        text: title,
        devices: devicesFor(sense, run.plan.stage).map(({ id }) => id),
        steps: [],
      }));
    await Promise.all(
      briefs.map((brief) =>
        this.team.assign({ run, title, brief, atMs, composed: false, replayFromMs }, { minor: true }),
      ),
    );
  }

  async pause(run: Run, caller: Caller): Promise<void> {
    if (run.yieldsTo) run.yieldsTo.resumes = false;
    if (run.state !== "playing") return;
    await this.#control(run, "pause", caller);
    [run.state, run.pausedAt] = ["paused", this.parts.bridge.clock.now()];
    this.parts.book.save(run, "retimed");
    await this.#silenceStranded(run);
  }

  async resume(run: Run, caller: Caller): Promise<void> {
    const { pausedAt } = run;
    if (run.yieldsTo)
      throw new HomieError(
        "outranked",
        `${titleOf(run)} waits for Security, and goes on when that has ended.`,
      );
    if (pausedAt === undefined) return;
    [run.state, run.pausedAt] = ["playing", undefined];
    run.originAt += this.parts.bridge.clock.now() - pausedAt;
    this.parts.book.save(run, "retimed");
    await this.#control(run, "resume", caller);
  }

  /** The devices keep what they show, and get no more cues. */
  async leaveOut(
    run: Run,
    entityIds: readonly string[],
    caller: Caller,
    why: "on_request" | "by_hand" = "on_request",
  ): Promise<void> {
    run.trim = { ...run.trim, without: [...new Set([...run.trim.without, ...entityIds])] };
    for (const id of entityIds) {
      const record = run.devices[id];
      if (record) record.left ??= why;
    }
    const { rooms, stage } = run.plan;
    const isLeft = (room: string): boolean =>
      stage.lamps.every(({ devices }) =>
        devices.every(({ id, room: its }) => its !== room || run.trim.without.includes(id)),
      );
    run.plan = { ...run.plan, rooms: rooms.filter((room, place) => place === 0 || !isLeft(room)) };
    this.parts.book.save(run);
    await this.cancelCues(run, entityIds, caller);
  }

  async cancelCues(run: Run, entityIds: readonly string[], caller = run.caller): Promise<void> {
    const cues = this.parts.bridge.timeline
      .cues({ group: run.id })
      .filter((cue) => entityIds.includes(cue.entityId));
    for (let from = 0; from < cues.length; from += 100) {
      await this.#call("cancel_cues", { cue_ids: cues.slice(from, from + 100).map((cue) => cue.id) }, caller);
    }
  }

  /** Cancels its cues and silences its sound; `undone`, and any end of Security, also restores its snapshot. */
  async end(run: Run, ending: Ending, caller = run.caller): Promise<void> {
    const { bridge, book } = this.parts;
    if (run.state === "ended" && ending !== "undone") return;
    [run.state, run.ending] = ["ended", ending];
    run.endedAt ??= bridge.clock.now();
    this.team.dismiss(run);
    for (const agent of Object.values(run.agents)) if (agent.status !== "failed") agent.status = "done";
    book.save(run);
    try {
      const action = ending === "undone" || outranks(run) ? "restore" : "stop";
      // First, as a group that has been stopped takes no more cues.
      await this.#silenceStranded(run).finally(() => this.#control(run, action, caller));
    } catch (error) {
      run.troubles.push(
        `It could not be ${ending === "undone" ? "undone" : "stopped"} everywhere: ${messageOf(error)}`,
      );
    }
    if (this.parts.closing.aborted) return;
    if (bridge.home.trouble && run.plan.stage.speaker)
      run.troubles.push("Home Assistant could not be reached, so its sound may still be playing.");
    run.summary = summarize(run, bridge.home, run.endedAt);
    book.note(run, this.kai, "decision", `Ended (${ending}) at ${formatDuration(this.timeMs(run))}.`);
    book.save(run, "ended");
  }

  /** Holds a run's cues and takes its sound off the speakers, leaving the run as it was. */
  async hush(run: Run): Promise<void> {
    // One that is still being planned is not paused, so nothing would resume its group.
    if (run.state !== "planning") await this.#control(run, "pause", run.caller);
    const staged = SENSES.flatMap((sense) => devicesFor(sense, run.plan.stage)).map(({ id }) => id);
    await this.cancelCues(run, staged);
    const speakers = devicesFor("sound", run.plan.stage).filter(({ id }) => playsMusicOn(run, id));
    await this.sendToSpeakers(
      run,
      speakers.map(({ id }) => ({ id, tool: "stop_music" })),
    );
    await this.#silenceStranded(run);
  }

  /** Frees devices for another run. A speaker stops playing this one's music, or is taken out of its group. */
  async giveUp(run: Run, entityIds: readonly string[], caller: Caller): Promise<void> {
    const { home } = this.parts.bridge;
    const { speaker } = run.plan.stage;
    await this.cancelCues(run, entityIds, caller);
    const calls = entityIds.flatMap((id) => {
      if (id !== speaker?.id && isJoined(home.entity(speaker?.id ?? ""), id))
        return { id, tool: "ungroup_speaker" };
      return playsMusicOn(run, id) ? { id, tool: "stop_music" } : [];
    });
    await this.sendToSpeakers(run, calls);
    await this.leaveOut(run, entityIds, caller);
  }

  /** As the run's own cues, or they would count as someone taking the speakers from it. Gives those that obeyed. */
  async sendToSpeakers(run: Run, calls: readonly { id: string; tool: string }[]): Promise<string[]> {
    if (calls.length === 0) return [];
    const caller = actingFor(this.kai, {}, run.caller);
    const options = { caller, group: { id: run.id, agent: this.kai }, signal: this.parts.closing };
    const answers = await withTools(this.parts.bridge, options, (tools) =>
      Promise.all(calls.map(({ id, tool }) => tools.call(tool, { speaker: id }))),
    );
    return calls.flatMap(({ id }, index) => (answers[index]?.isError ? [] : id));
  }

  /** A group is silenced through its leader. Followers that play on after it has gone offline are out of its reach. */
  async #silenceStranded(run: Run): Promise<void> {
    const { home } = this.parts.bridge;
    const { speaker, joined = [] } = run.plan.stage;
    if (!speaker || home.trouble || !isOffline(home.entity(speaker.id))) return;
    const stranded = joined.filter(
      ({ id }) => !run.devices[id]?.left && home.entity(id)?.state === "playing",
    );
    for (const tool of ["ungroup_speaker", "stop_music"])
      await this.sendToSpeakers(
        run,
        stranded.map(({ id }) => ({ id, tool })),
      );
  }

  /** Kai has judged that the caller may steer the run, so the call has the run's own scope. */
  async #control(run: Run, action: string, caller: Caller): Promise<void> {
    await this.#call("control_cue_group", { group: run.id, action }, { ...caller, scope: run.caller.scope });
  }

  async #call(tool: string, input: Record<string, unknown>, asker: Caller): Promise<ToolAnswer> {
    const { bridge, closing } = this.parts;
    const caller = actingFor(this.kai, {}, asker);
    const answer = await withTools(bridge, { caller, signal: closing }, (tools) => tools.call(tool, input));
    if (answer.isError) throw new HomieError("not_steered", answer.text);
    return answer;
  }
}
