import type { Command } from "commander";
import { callHomie } from "../../cli/setting.js";
import { type JsonFlag, plain, print } from "../../cli/terminal.js";
import type { ScheduleReport } from "./report.js";
import type { Added } from "./routes.js";

type AddFlags = JsonFlag &
  Partial<Record<"room" | "name" | "at" | "finishBy" | "cron" | "days" | "date" | "onlyWhen", string>>;

const shortTime = (iso: string): string => iso.slice(0, 16).replace("T", " ");

function line({ id, name, summary, paused, next, skipped, last }: ScheduleReport): string {
  const hasFailed = last?.outcome === "missed" || last?.outcome === "failed";
  return [
    `${id}  ${(paused ? "paused" : next ? shortTime(next) : "skipped").padEnd(16)}  ${name ? `${name}: ` : ""}${summary}`,
    ...skipped.map(({ from, until }) => `  skipped from ${shortTime(from)} until ${shortTime(until)}`),
    ...(hasFailed ? [`  ! ${last.outcome} at ${shortTime(last.due)}. ${last.note ?? ""}`] : []),
  ].join("\n");
}

async function add(words: string[], flags: AddFlags): Promise<void> {
  const { room, name, at, finishBy, cron, days, date, onlyWhen } = flags;
  const fields = { name, at, finish_by: finishBy, cron, days, date, only_when: onlyWhen };
  const text = words.join(" ");
  const body = Object.values(fields).some(Boolean) ? { say: text, room, ...fields } : { text, room };
  const added = await callHomie<Added>("POST", "/schedules", body);
  print(flags, added, () => plain([added.reply, ...added.schedules.map(line)].join("\n")));
}

export function addScheduleCommands(program: Command): void {
  const parent = program.command("schedule").description("list and change schedules");
  const command = (name: string, description: string, isDefault = false): Command =>
    parent.command(name, { isDefault }).description(description).option("--json", "print JSON");

  command("list", "list schedules with their next times", true).action(async (flags: JsonFlag) => {
    const answer = await callHomie<{ schedules: ScheduleReport[] }>("GET", "/schedules");
    print(flags, answer, () => plain(answer.schedules.map(line).join("\n")) || "Nothing is scheduled.");
  });
  command(
    "add <words...>",
    'add one: a sentence such as "wake me at 6:45 on weekdays", or a request with flags',
  )
    .option("--room <name>", "where it plays")
    .option("--name <name>", "to call it by, in place of its id")
    .option("--at <time>", 'such as 06:45 or "sunset - 30 min"')
    .option("--finish-by <time>", "when it should reach its last phase")
    .option("--cron <pattern>", 'such as "45 6 * * 1-5"')
    .option("--days <days>", "such as weekdays or mon,wed (default: every day)")
    .option("--date <date>", "only once, such as 2027-01-05")
    .option("--only-when <condition>", "someone_home, nobody_home, dark or daylight")
    .action(add);

  for (const [action, description] of [
    ["pause", "hold a schedule until it is resumed"],
    ["resume", "let a paused schedule run again"],
    ["skip", "leave out its next time, or a day"],
    ["unskip", "take back its skips, or one day's"],
    ["delete", "delete a schedule"],
  ] as const) {
    const each = command(`${action} <id>`, description);
    if (action.endsWith("skip")) each.option("--date <date>", "such as 2027-01-05");
    each.action(async (id: string, flags: JsonFlag & { date?: string }) => {
      const path = `/schedules/${encodeURIComponent(id)}`;
      const report = await (action === "delete"
        ? callHomie<ScheduleReport>("DELETE", path)
        : callHomie<ScheduleReport>("POST", `${path}/${action}`, { date: flags.date }));
      print(flags, report, () => plain(action === "delete" ? `Deleted: ${report.summary}.` : line(report)));
    });
  }
}
