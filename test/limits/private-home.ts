// A home whose devices are all in one room, with one of everything that a route or a tool can name.
import { expect } from "vitest";
import { screen } from "#test/scenarios/flat.js";
import { OWNER_TOKEN as token } from "#test/support/homie-rig.js";
import { serveHomie } from "./rig.js";

/** In every name and state of the bedroom. */
export const OF_THE_ROOM = "canary";
/** In everything that is only the owner's, or one seat's. */
export const OF_THE_OWNER = "raven";

const inBedroom = (entity_id: string, state: string, more = {}) => ({
  entity_id,
  name: `Canary ${entity_id.split(".")[1]}`,
  area: "Bedroom",
  state,
  ...more,
});

const home = {
  expose: "all" as const,
  integrations: ["dash_cast"],
  areas: [{ name: "Bedroom" }, { name: "Hallway" }],
  entities: [
    inBedroom("light.lamp", "off"),
    inBedroom("switch.heater", "off"),
    inBedroom("lock.door", "unlocked"),
    inBedroom("sensor.sleep", "canary asleep"),
    inBedroom("media_player.left", "idle", { playlists: ["Canary Songs"] }),
    inBedroom("media_player.right", "idle"),
    inBedroom("calendar.diary", "off", { events: [{ summary: "Canary", start: "23:00", end: "23:30" }] }),
    { entity_id: "weather.home", name: "Home", state: "cloudy" },
    { entity_id: "tts.voice", name: "Voice", state: "unknown" },
    screen("display", "Bedroom", "Canary display"),
  ],
};

export interface Schema {
  properties?: Record<string, { enum?: unknown[]; type?: string }>;
  required?: string[];
}

export async function servePrivateHome() {
  const served = await serveHomie({ home, demo: true });
  const { request, say, homie, bridge, clock } = served;
  const { board } = homie;
  const owner = await served.mcp();
  const made = async (route: string, body: unknown) => {
    const { status, json } = await request(route, { token, body });
    expect([route, status < 300]).toEqual([route, true]);
    return json;
  };

  const keyframes = [{ target: "Bedroom", at: 7200, brightness: 5 }];
  const { group } = (await owner.call("play_sequence", { keyframes })).data;
  const sequence = {
    name: "mine",
    description: "Mine",
    keyframes: [{ target: "Bedroom", at: "60", brightness: "5" }],
  };
  await owner.call("save_sequence", sequence);
  const { run } = await say("Cozy Sunday in the bedroom");
  await clock.advance(20_000);
  await say("pause");
  await owner.call("call_tool", { name: "lock.door", arguments: { action: "lock" } });
  await owner.call("call_tool", { name: "lock.door", arguments: { action: "unlock" } });
  const ann = (await made("POST /seats", { name: "ann" })).token;
  const schedule = (await made("POST /schedules", { text: "Wind Down in the bedroom at 22:00 every day" }))
    .schedules[0].id;
  const link = new URL((await made("POST /screens", { name: "Tablet", room: "Bedroom" })).url).pathname;
  const message = board.messages.send("owner", { to: "ann", content: OF_THE_OWNER }).id;
  const task = board.tasks.create("owner", { title: "Dust", assignee: "ann" }).id;
  const note = (await made("POST /memory/ann", { content: OF_THE_OWNER })).note.id;
  await request("POST /transcripts/mine", { token: ann, body: { kind: "reply", content: OF_THE_OWNER } });
  board.tasks.claim("ann", task);
  await clock.advance(20_000);

  /** By the argument's name. Those that are optional are given too, since they say whose things are meant. */
  const values: Record<string, unknown> = {
    ...Object.fromEntries(["light", "screen", "target", "room"].map((key) => [key, "Bedroom"])),
    speaker: "media_player.left",
    speakers: ["media_player.left", "media_player.right"],
    keyframes,
    group,
    run,
    agent: "ann",
    seat: "ann",
    members: ["ann"],
    experience: "Movie Mode",
    direction: "brighter",
    emoji: "👍",
  };
  const special: Record<string, object> = {
    get_history: { name: "sensor.sleep" },
    get_calendar: { name: "calendar.diary" },
    set_light: { brightness: 77 },
    schedule_transition: { target_brightness: 77 },
    play_playlist: { playlist: "rain" },
    schedule_playlist_switch: { playlist: "rain" },
    media_player__homie_tablet: { content: "clock" },
    tts__voice: { media_player_entity_id: "media_player.left", message: "Hello" },
    play_effect: { effect: "pulse" },
    play_sound_effect: { effect: "horn" },
    list_cues: { group: undefined },
    schedule_display_change: { content: "clock" },
    show_on_screen: { content: "clock" },
    save_sequence: sequence,
    delete_sequence: { name: "mine" },
    find_tools: { query: "lamp" },
    call_tool: { name: "switch.heater", arguments: { action: "turn_on" } },
    ...Object.fromEntries(
      ["start_agent", "stop_agent", "restart_agent", "send_prompt"].map((name) => [name, { agent: "lux" }]),
    ),
    react: { id: message },
    mark_thread: { id: message, resolved: true },
    ...Object.fromEntries(["get_task", "claim_task", "complete_task"].map((name) => [name, { id: task }])),
    update_task: { id: task, priority: "P3" },
    archive_note: { id: note },
    search_memory: { q: "rav" },
    read_conversation: { other: "owner" },
    ...Object.fromEntries(
      ["update_seat", "remove_seat", "renew_seat_token"].map((name) => [name, { name: "ann" }]),
    ),
  };

  /** Arguments that the owner could send with success. */
  function argumentsFor(name: string, { properties = {}, required = [] }: Schema): Record<string, unknown> {
    const entries = Object.entries(properties).flatMap(([key, { enum: choices, type }]) => {
      const plain = choices?.[0] ?? (type === "string" ? "words" : 20);
      return key in values ? [[key, values[key]]] : required.includes(key) ? [[key, plain]] : [];
    });
    return JSON.parse(JSON.stringify({ ...Object.fromEntries(entries), ...special[name] }));
  }

  const said = { text: "Movie Mode", room: "Bedroom" };
  /** For routes that are not the switchboard's, by a word of their path: what fills `:id` or `:name`, and the body. */
  const routes: Record<string, { id?: string; body?: unknown }> = {
    requests: { body: said },
    previews: { body: said },
    runs: { id: run },
    schedules: { id: schedule, body: { say: "Movie Mode", room: "Bedroom", at: "20:00" } },
    screens: { id: "Tablet", body: { name: "Phone", room: "Bedroom" } },
    approvals: { id: bridge.approvals.waiting()[0]?.id, body: { approve: true } },
    learning: { body: { all: true } },
    tasks: { id: task },
    seats: { id: "lux" },
    session: { body: { key: "wrong" } },
  };
  return { ...served, owner, link, argumentsFor, routes };
}
