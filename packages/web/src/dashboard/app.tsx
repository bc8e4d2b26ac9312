import type { DashboardReply } from "@homie/core";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Actions, ActionsContext, type Opened } from "./actions.js";
import { call, messageOf } from "./api.js";
import { Approvals } from "./approvals.js";
import { AskBox } from "./ask-box.js";
import { useMedia } from "./hooks.js";
import { Health, PastRuns, Schedules } from "./household.js";
import { Icon } from "./icons.js";
import { Learnt } from "./learnt.js";
import { useHome } from "./live.js";
import { RoomSheet, Rooms } from "./rooms/rooms.js";
import { Experiences } from "./runs/experiences.js";
import { Faults, Playing, Resting } from "./runs/playing.js";
import { PastRunSheet, PreviewSheet } from "./runs/sheets.js";
import { Tasks } from "./team/tasks.js";
import { Team } from "./team/team.js";
import { SeatSheet } from "./team/tool-calls.js";
import { TopBar } from "./top-bar.js";

const TABS = [
  ["Now", "spark"],
  ["Rooms", "home"],
  ["Team", "talk"],
  ["More", "clock"],
] as const;
const REPLY_SHOWN_MS = 9000;

export function App({ canSignOut, onSignedOut }: { canSignOut: boolean; onSignedOut: () => void }): VNode {
  const { home, connected } = useHome(onSignedOut);
  const isWide = useMedia("(min-width: 1060px)");
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("Now");
  const [opened, open] = useState<Opened>();
  const [reply, setReply] = useState<DashboardReply>();
  const [room, setRoom] = useState("");

  const actions = useMemo((): Actions => {
    const post: Actions["post"] = async (path, body = {}) => {
      const answer = await call<DashboardReply>("POST", path, body).catch(
        (error): DashboardReply => ({ outcome: "failed", reply: messageOf(error) }),
      );
      setReply(answer);
      return answer;
    };
    return { post, open, ask: (asking) => post("requests", asking) };
  }, []);

  useEffect(() => {
    if (reply?.outcome !== "started" && reply?.outcome !== "done") return undefined;
    const timer = setTimeout(() => setReply(undefined), REPLY_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [reply]);

  const bar = (
    <TopBar health={home?.health} connected={connected} onSignedOut={canSignOut ? onSignedOut : undefined} />
  );
  if (!home) return <div class="app">{bar}</div>;

  const { rooms, runs, seats, faults } = home;
  const shows = (name: typeof tab): boolean => isWide || tab === name;
  const here = rooms.some(({ name }) => name === room) ? room : undefined;
  const close = (): void => open(undefined);
  const team = <Team seats={seats} talk={home.talk} />;
  return (
    <ActionsContext.Provider value={actions}>
      <div class={`app ${connected ? "" : "stale"}`}>
        {isWide && (
          <button
            type="button"
            class="skip"
            onClick={() => document.querySelector<HTMLElement>("[role=log]")?.focus()}
          >
            Skip to the team's talk
          </button>
        )}
        {bar}
        <main>
          <h1 class="unseen">Homie</h1>
          <Approvals approvals={home.approvals} />
          {shows("Now") && (
            <>
              <AskBox rooms={rooms} room={here} onRoom={setRoom} isPlaying={runs.length > 0} />
              {runs.length === 0 && <Resting rooms={rooms} room={here} />}
              {[...runs].reverse().map((run) => (
                <Playing key={run.id} run={run} rooms={rooms} />
              ))}
              <Faults faults={faults} />
              <Experiences experiences={home.experiences} room={here} />
            </>
          )}
          {shows("Rooms") && <Rooms rooms={rooms} />}
          {!isWide && tab === "Team" && team}
          {shows("Team") && <Tasks tasks={home.tasks} seats={seats} />}
          {shows("More") && <Learnt news={`${runs.length} ${home.past.length} ${home.talk.at(-1)?.id}`} />}
          {shows("More") && (
            <div class="household">
              <Schedules schedules={home.schedules} />
              <Health health={home.health} />
              <PastRuns past={home.past} />
            </div>
          )}
        </main>
        {isWide ? (
          <aside>{team}</aside>
        ) : (
          <nav aria-label="Pages">
            {TABS.map(([name, icon]) => (
              <button
                type="button"
                key={name}
                aria-current={tab === name ? "page" : undefined}
                onClick={() => {
                  setTab(name);
                  scrollTo(0, 0);
                }}
              >
                <Icon name={icon} />
                {name}
              </button>
            ))}
          </nav>
        )}
        <div class="replies" role="status">
          {reply && (
            <div class={`reply ${reply.outcome}`}>
              <p>{reply.reply}</p>
              <button type="button" class="round" aria-label="Dismiss" onClick={() => setReply(undefined)}>
                <Icon name="close" />
              </button>
            </div>
          )}
        </div>
        {opened?.type === "preview" && (
          <PreviewSheet
            text={opened.text}
            rooms={rooms}
            room={here}
            isDemo={faults.length > 0}
            onClose={close}
          />
        )}
        {opened?.type === "run" && <PastRunSheet id={opened.id} onClose={close} />}
        {opened?.type === "seat" && (
          <SeatSheet seat={seats.find(({ id }) => id === opened.id)} onClose={close} />
        )}
        {opened?.type === "room" && (
          <RoomSheet room={rooms.find(({ id }) => id === opened.id)} onClose={close} />
        )}
      </div>
    </ActionsContext.Provider>
  );
}
