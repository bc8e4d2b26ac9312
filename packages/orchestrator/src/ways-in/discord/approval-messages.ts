import { seconds } from "@homie/core";
import type { Approval, ApprovalEvent } from "@homie/mcp";
import { ButtonStyle } from "discord.js";
import type { Parts } from "../../parts.js";
import { paced } from "./pacer.js";
import type { Place, Post, Poster } from "./poster.js";
import { Records } from "./records.js";
import { countdown, fit, LONGEST_MESSAGE } from "./text.js";

const GAP_MS = seconds(1);
const LONGEST_FATE = 400;
const LONGEST_CALL = LONGEST_MESSAGE - LONGEST_FATE - 150;
const GONE = "It no longer waits.";

interface ApprovalRecord {
  /** These two are Markdown. */
  asker: string;
  call: string;
  isWhole: boolean;
  expiresAt: number;
  /** The owners who have yet to be written to. */
  owners: string[];
  /** A message is null where Discord refused it. */
  places: (Place & { message?: string | null; shown?: string })[];
  fate?: string;
}

function fateOf(event: ApprovalEvent): string {
  if (event.type === "approval_granted") return `Approved by ${event.by}.\n${event.result.text}`;
  if (event.type === "approval_declined") return `Declined by ${event.by}. Nothing was done.`;
  return "Nobody answered in time. Nothing was done.";
}

function question(id: string, { asker, call, isWhole, expiresAt }: ApprovalRecord): Post {
  const approve = { id: `approval:approve:${id}`, label: "Approve", style: ButtonStyle.Success } as const;
  const decline = { id: `approval:decline:${id}`, label: "Decline", style: ButtonStyle.Danger } as const;
  // Nobody should approve what they cannot read to its end.
  const how = isWhole
    ? "Only an owner can answer."
    : "It is too long to show: approve it with `homie approve`.";
  return {
    content: `**Approval needed.** ${asker} asks for:\n${call}\n${how} It expires ${countdown(expiresAt)}.`,
    buttons: isWhole ? [approve, decline] : [decline],
  };
}

/** Shows each call that waits for a person to every owner, and then what became of it. */
export class ApprovalMessages {
  readonly #records: Records<ApprovalRecord>;
  readonly #open: Map<string, ApprovalRecord>;
  readonly #refresh: () => void;

  constructor(
    private readonly parts: Parts,
    private readonly poster: Poster,
  ) {
    this.#records = new Records(parts.bridge.store, "approval");
    this.#open = new Map(this.#records.all());
    this.#refresh = paced(parts, GAP_MS, async () => {
      for (const [id, record] of this.#open) await this.#update(id, record);
    });
  }

  start(): void {
    const { approvals } = this.parts.bridge;
    const waiting = approvals.waiting();
    for (const id of this.#open.keys()) if (!waiting.some((approval) => approval.id === id)) this.settle(id);
    for (const approval of waiting) this.ask(approval);
    approvals.events.on((event) => {
      if (event.type === "approval_requested") this.ask(event.approval);
      else this.settle(event.approval.id, fateOf(event));
    }, this.parts.closing);
  }

  /** Asks each owner directly. `from` is known once Kai has replied: who on Discord asked, and where. */
  ask({ id, caller, actions, reasons, expiresAt }: Approval, from?: { user: string; place?: Place }): void {
    const owners = this.parts.config.discord.owners.map((owner) => owner.id);
    if (owners.length === 0) return;
    const lines = [...actions.map((action) => `- ${action}`), ...reasons.map((reason) => `It ${reason}.`)];
    const call = this.poster.plain(lines.join("\n"));
    const record = this.#open.get(id) ?? {
      asker: fit(this.poster.plain(caller.name), 100),
      call: fit(call, LONGEST_CALL),
      isWhole: call.length <= LONGEST_CALL,
      expiresAt,
      owners,
      places: [],
    };
    const { user, place } = from ?? {};
    if (user) record.asker = `<@${user}>`;
    if (place && !record.places.some(({ channel }) => channel === place.channel))
      record.places.push({ ...place });
    this.#open.set(id, record);
    this.#records.save(id, record);
    this.#refresh();
  }

  /** Takes the buttons away. */
  settle(id: string, fate?: string): void {
    const record = this.#open.get(id);
    if (!record) return;
    record.fate = fate ?? record.fate ?? GONE;
    this.#records.save(id, record);
    this.#refresh();
  }

  async #update(id: string, record: ApprovalRecord): Promise<void> {
    const { poster } = this;
    if (record.fate) {
      const content = `${record.asker} asked for:\n${record.call}\n${fit(poster.plain(record.fate), LONGEST_FATE)}`;
      for (const { channel, message } of record.places)
        if (message) await poster.edit(channel, message, { content });
      this.#open.delete(id);
      return this.#records.remove(id);
    }
    for (const owner of record.owners) {
      const channel = await poster.directChannel(owner);
      if (channel && !record.places.some((place) => place.channel === channel))
        record.places.push({ channel });
    }
    record.owners = [];
    for (const place of record.places) {
      const post = question(id, record);
      if (place.message === null || place.shown === post.content) continue;
      const posting = place.message
        ? poster.edit(place.channel, place.message, post)
        : poster.send(place, post);
      [place.message, place.shown] = [(await posting) ?? null, post.content];
      this.#records.save(id, record);
    }
  }
}
