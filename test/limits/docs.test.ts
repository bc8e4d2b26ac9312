import { readFileSync } from "node:fs";
import { formatDuration, parseYaml } from "@homie/core";
import { bridgeConfig } from "@homie/mcp";
import { expect, test } from "vitest";
import { DEEPEST_NESTING, MOST_VALUES } from "../../packages/core/src/json.js";
import { LARGEST_TYPED_FILE_BYTES } from "../../packages/core/src/typed-file.js";
import { MOST_ALIASES } from "../../packages/core/src/yaml-document.js";
import { LONGEST_RUN_MS } from "../../packages/experiences/src/format/check-meaning.js";
import { MOST_FILES } from "../../packages/experiences/src/library.js";
import { MOST_WAITING_PER_CALLER } from "../../packages/homie-mcp/src/home/policy/approvals.js";
import { MOST_SCREENS } from "../../packages/homie-mcp/src/screens/browser/browser-screens.js";
import { LARGEST_IMAGE_BYTES } from "../../packages/homie-mcp/src/screens/cards/image.js";
import { MOST_QUEUED_MESSAGES } from "../../packages/homie-mcp/src/screens/link-routes.js";
import { MOST_PAGES } from "../../packages/homie-mcp/src/screens/pages.js";
import { LARGEST_BODY_BYTES } from "../../packages/homie-mcp/src/server/http/guards.js";
import * as listener from "../../packages/homie-mcp/src/server/http/listen.js";
import * as rates from "../../packages/homie-mcp/src/server/http/rates.js";
import { LONGEST_QUERY } from "../../packages/homie-mcp/src/server/mcp/filter.js";
import { MOST_SESSIONS_PER_TOKEN } from "../../packages/homie-mcp/src/server/mcp/sessions.js";
import { LONGEST_LINE_BYTES } from "../../packages/homie-mcp/src/server/relay/stdio.js";
import { LIMITS as timeline } from "../../packages/homie-mcp/src/timeline/limits.js";
import { LONGEST_ARGUMENT } from "../../packages/homie-mcp/src/tools/argument-limit.js";
import { MOST_READERS } from "../../packages/orchestrator/src/dashboard/live.js";
import { LINK_LASTS_MS } from "../../packages/orchestrator/src/dashboard/sessions.js";
import * as dashboard from "../../packages/orchestrator/src/dashboard/site.js";
import { MOST_WORDS } from "../../packages/orchestrator/src/plain/grammar/parse.js";
import { LONGEST_REQUEST } from "../../packages/orchestrator/src/request.js";
import { MOST_REQUESTS_A_MINUTE } from "../../packages/orchestrator/src/request-limit.js";
import * as breaker from "../../packages/orchestrator/src/ways-in/house/breaker.js";
import { MOST_SCHEDULES } from "../../packages/orchestrator/src/ways-in/schedules/config.js";
import { MOST_EACH, MOST_SKIPS } from "../../packages/orchestrator/src/ways-in/schedules/schedules.js";
import { LARGEST_PART_BYTES } from "../../packages/orchestrator/src/ways-in/voice/frames.js";
import * as wyoming from "../../packages/orchestrator/src/ways-in/voice/wyoming.js";
import { LIMITS as board } from "../../packages/switchboard/src/config.js";

const size = (bytes: number): string => (bytes < 2 ** 20 ? `${bytes / 2 ** 10} KB` : `${bytes / 2 ** 20} MB`);

const IN_THE_CODE = {
  Nesting: DEEPEST_NESTING,
  Values: MOST_VALUES,
  Body: size(LARGEST_BODY_BYTES),
  Headers: size(listener.LARGEST_HEADERS_BYTES),
  "Connections to a listener": listener.MOST_CONNECTIONS,
  "Calls a minute, for a token": parseYaml("", bridgeConfig, "homie.yaml").server.calls_per_minute,
  "Wrong secrets a minute, from an address": rates.MOST_WRONG_SECRETS_A_MINUTE,
  "A line on stdio": size(LONGEST_LINE_BYTES),
  "Characters in a tool's argument": LONGEST_ARGUMENT,
  "Characters in a tool filter": LONGEST_QUERY,
  "Sessions for a token": MOST_SESSIONS_PER_TOKEN,
  "Approvals waiting for a caller": MOST_WAITING_PER_CALLER,
  "Characters in a request": LONGEST_REQUEST,
  "Words in a plain order or question": MOST_WORDS,
  "Requests a minute, from a caller": MOST_REQUESTS_A_MINUTE,
  "Firings a minute, of a trigger or `homie_request`": breaker.MOST_A_MINUTE,
  "Time for which it is ignored": formatDuration(breaker.REST_MS),
  "A dashboard body": size(dashboard.LARGEST_BODY_BYTES),
  "Dashboards open": MOST_READERS,
  "Life of a sign-in link": formatDuration(LINK_LASTS_MS),
  "Requests a minute, to a link from an address": rates.MOST_LINK_REQUESTS_A_MINUTE,
  "Browser screens": MOST_SCREENS,
  "Pages open on one screen's link": MOST_PAGES,
  "Messages waiting for a page": MOST_QUEUED_MESSAGES,
  "Bytes in an image": LARGEST_IMAGE_BYTES,
  "A frame's line, data or payload": size(LARGEST_PART_BYTES),
  "Wyoming connections": wyoming.MOST_CONNECTIONS,
  "Silence on a connection": formatDuration(wyoming.IDLE_MS),
  Schedules: MOST_SCHEDULES,
  "Schedules for a caller": MOST_EACH,
  "Skips on a schedule": MOST_SKIPS,
  "Further cues for a wake-up": timeline.wakeUpCues,
  "Further cues on one device": timeline.wakeUpCuesPerDevice,
  "Characters in a message, note or task": board.contentLength,
  "Characters in a title": board.titleLength,
  "Characters in a search": board.queryLength,
  Seats: board.seats,
  Groups: board.groups,
  Channels: board.channels,
  "Open tasks from a seat": board.openTasksPerAssigner,
  "Streams and waiting calls for a seat": board.listenersPerSeat,
  "Streams and waiting calls for the owner": board.listenersForOwner,
  "Seconds that a call may wait": board.waitSeconds,
  "A typed file": size(LARGEST_TYPED_FILE_BYTES),
  "YAML aliases in a file": MOST_ALIASES,
  "Experience files": MOST_FILES,
  "Length of an experience": formatDuration(LONGEST_RUN_MS),
};

test("docs/limits.md gives the code's own numbers, and no others", () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/^\| (?!What )(.+?) \| (.+?) \|/gm);
  expect([...rows].map(([, what, limit]) => `${what}: ${limit}`)).toEqual(
    Object.entries(IN_THE_CODE).map(([what, limit]) => `${what}: ${limit.toLocaleString("en")}`),
  );
});
