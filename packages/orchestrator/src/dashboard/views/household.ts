import { type ApprovalView, type HealthView, OWNER, type PastRun, type ScheduleView } from "@homie/core";
import type { Homie } from "../../homie.js";

const MOST_PAST_RUNS = 20;

export const approvalViews = ({ bridge }: Homie): ApprovalView[] =>
  bridge.approvals.waiting().map(({ id, caller, actions, reasons, expiresAt }) => ({
    id,
    asker: caller.name,
    actions,
    reasons,
    expiresAt,
  }));

export const pastRuns = ({ book }: Homie): PastRun[] =>
  book
    .recent(MOST_PAST_RUNS)
    .flatMap(({ id, plan, speed, startedAt, endedAt, ending, troubles, spending }) => {
      if (endedAt === undefined || !ending) return [];
      const { calls, input, cached, output } = spending;
      return {
        id,
        title: plan.title,
        rooms: [...plan.rooms],
        startedAt,
        ending,
        lastedMs: Math.round((endedAt - startedAt) * speed),
        troubles: troubles.length,
        tokens: { calls, input, cached, output },
      };
    });

export const scheduleViews = ({ schedules }: Homie): ScheduleView[] =>
  schedules.list(OWNER).map(({ id, summary, paused, next }) => ({
    id,
    summary,
    paused,
    nextAt: next === null ? undefined : Date.parse(next),
  }));

const SEARCH = {
  words: "By words.",
  indexing: "By words, while it indexes the home.",
  semantic: "By meaning.",
};

export function healthViews({ bridge, discord, team, settings, library }: Homie): HealthView[] {
  const { home, policy, toolbox, publicAddress } = bridge;
  const bot = discord.status();
  const { broken } = library.read();
  const checks: Omit<HealthView, "id">[] = [
    {
      name: "Home Assistant",
      state: home.trouble ? "trouble" : "good",
      detail: home.trouble?.message ?? `Connected. Agents see ${policy.visible(OWNER).length} entities.`,
    },
    team.brains.model
      ? { name: "Claude", state: "good", detail: `Set up, with ${settings.model}.` }
      : {
          name: "Claude",
          state: "off",
          detail: "The built-in brain plans. Set ANTHROPIC_API_KEY to use Claude.",
        },
    {
      name: "Discord",
      state: bot.state === "off" ? "off" : bot.state === "connected" ? "good" : "trouble",
      detail: bot.detail,
    },
    {
      name: "Speakers and screens",
      state: publicAddress.configured ? "good" : "off",
      detail: `They are sent links to ${publicAddress.url}.${publicAddress.configured ? "" : " Set HOMIE_PUBLIC_URL if they cannot reach that."}`,
    },
    { name: "Tool search", state: "good", detail: SEARCH[toolbox.searchState] },
  ];
  if (broken[0]) checks.push({ name: "Experience files", state: "trouble", detail: broken[0].problem });
  return checks.map((check) => ({ id: check.name, ...check }));
}
