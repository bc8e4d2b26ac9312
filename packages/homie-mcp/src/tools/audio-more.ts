import {
  defineTool,
  HomieError,
  listOf,
  quote,
  seconds,
  type Tool,
  type ToolCall,
  type ToolResult,
} from "@homie/core";
import { z } from "zod";
import { type Entity, hasFeature, isAvailable } from "../home/entity.js";
import { CAN } from "../home/players.js";
import { type ClipData, clipRequest } from "../sound/clips/clip.js";
import { speechId } from "../sound/clips/voice.js";
import { assertGroupAllowed } from "../sound/group-policy.js";
import { groupingRequest } from "../sound/grouping.js";
import { moods } from "../sound/moods.js";
import { silenceRequest } from "../sound/music/silence.js";
import type { SoundParts } from "../sound/parts.js";
import { leaderOf } from "../sound/player.js";
import { readLibrary } from "../sound/sources/library.js";
import { isSpotify } from "../sound/sources/spotify.js";
import { assertPlaysMedia, chooseSpeakers } from "../sound/speakers.js";
import { BEDS, EFFECTS, readEffect } from "../sound/synth/sounds.js";
import { delayField, speakerField, volumeField } from "./audio.js";

const LONGEST_MESSAGE = 1000;
const MOST_TITLES = 100;
const annotations = { destructiveHint: false };
const clipFields = { volume: volumeField.optional(), delay: delayField.optional() };

function clipTools(parts: SoundParts): Tool[] {
  function writeClip(call: ToolCall, target: string, delay: number, data: ClipData): Promise<ToolResult> {
    const speakers = chooseSpeakers(parts, target, call.caller, (player) => !isSpotify(player));
    for (const speaker of speakers) {
      if (speakers.length === 1) assertPlaysMedia(speaker);
      assertGroupAllowed(parts.context, speaker, call.caller);
    }
    return parts.context.writer.write(
      call,
      speakers.map(({ id }) => clipRequest(id, data, seconds(delay))),
    );
  }
  return [
    defineTool({
      name: "announce",
      description:
        "Speak a message aloud on a speaker, with text-to-speech. The music resumes afterwards. delay is in seconds.",
      input: z.strictObject({
        speaker: speakerField,
        message: z.string().trim().min(1).max(LONGEST_MESSAGE),
        ...clipFields,
      }),
      annotations,
      run({ speaker, delay = 0, ...data }, call) {
        if (parts.context.home.loaded) speechId(parts.context, data.message);
        return writeClip(call, speaker, delay, data);
      },
    }),
    defineTool({
      name: "play_sound_effect",
      description: `Play one short sound effect over the music, which then goes on: ${[...EFFECTS.keys()].join(", ")}. delay is in seconds.`,
      input: z.strictObject({ speaker: speakerField, effect: z.string(), ...clipFields }),
      annotations,
      run: ({ speaker, effect, volume, delay = 0 }, call) =>
        writeClip(call, speaker, delay, { effect: readEffect(effect).name, volume }),
    }),
  ];
}

function assertGroups(speaker: Entity): void {
  if (isAvailable(speaker) && !hasFeature(speaker, CAN.group))
    throw new HomieError(
      "not_supported",
      `${speaker.name} cannot be grouped from Home Assistant. Group it in its maker's app.`,
    );
}

function groupTools(parts: SoundParts): Tool[] {
  const { home, writer } = parts.context;
  const choose = (text: string, { caller }: ToolCall): Entity[] =>
    chooseSpeakers(parts, text, caller, (player) => hasFeature(player, CAN.group));
  return [
    defineTool({
      name: "group_speakers",
      description:
        "Join speakers so that they play the same music in step, as multi-room audio. The first leads. Each keeps its own volume.",
      input: z.strictObject({ speakers: z.array(speakerField).min(1).max(32) }),
      annotations,
      run({ speakers: names }, call) {
        const [first, ...others] = new Map(
          names.flatMap((name) => choose(name, call)).map((one) => [one.id, one]),
        ).values();
        if (!first || others.length === 0)
          throw new HomieError("invalid_input", "A group needs two different speakers. Name another.");
        for (const speaker of [first, ...others]) {
          assertGroups(speaker);
          assertGroupAllowed(parts.context, speaker, call.caller, [first]);
          if (speaker.platform !== first.platform)
            throw new HomieError(
              "not_supported",
              `${first.name} and ${speaker.name} are of different integrations, which cannot be joined. Music Assistant can join most.`,
            );
        }
        return writer.write(call, [groupingRequest(leaderOf(home, first), others)]);
      },
    }),
    defineTool({
      name: "ungroup_speaker",
      description: "Take a speaker out of its group, so that it plays on its own.",
      input: z.strictObject({ speaker: speakerField }),
      annotations,
      run({ speaker }, call) {
        const speakers = choose(speaker, call);
        speakers.forEach(assertGroups);
        return writer.write(
          call,
          speakers.map((one) => groupingRequest(one, [])),
        );
      },
    }),
  ];
}

/** Reached through `find_tools`. */
export function moreAudioTools(parts: SoundParts): Tool[] {
  const { writer, config } = parts.context;
  return [
    ...clipTools(parts),
    ...groupTools(parts),
    defineTool({
      name: "stop_music",
      description:
        "Silence the music or sound that Homie started on a speaker. What someone else is playing is left alone. delay is in seconds.",
      input: z.strictObject({ speaker: speakerField, delay: delayField.optional() }),
      annotations: { ...annotations, idempotentHint: true },
      run: ({ speaker, delay = 0 }, call) =>
        writer.write(
          call,
          chooseSpeakers(parts, speaker, call.caller).map(({ id }) => silenceRequest(id, seconds(delay))),
        ),
    }),
    defineTool({
      name: "list_playlists",
      description:
        "List what play_playlist can play on a speaker: its playlists and favourites, the moods, and Homie's own ambient sounds.",
      input: z.strictObject({ speaker: speakerField, search: z.string().max(200).optional() }),
      annotations: { readOnlyHint: true },
      async run({ speaker: target, search }, { caller }) {
        const [speaker] = chooseSpeakers(parts, target, caller);
        const searches = search ? [search] : [];
        const library =
          speaker && (await readLibrary(parts.context, speaker, { searches, titles: searches }));
        const titles = [
          ...new Set(library?.playables.filter((one) => one.isPlaylist).map(({ title }) => title)),
        ].filter((title) => title.toLowerCase().includes(search?.toLowerCase() ?? ""));
        const data = {
          playlists: titles.slice(0, MOST_TITLES),
          total: titles.length,
          household: Object.keys(config.sound.playlists),
          moods: moods().map(({ name }) => name),
          sounds: [...BEDS.keys()],
          problems: library?.failures.map(({ source, cause }) => `Could not read ${source}. ${cause}`) ?? [],
        };
        const lines = [
          `Playlists: ${listOf(titles.map(quote), MOST_TITLES) || "none found"}.`,
          `Moods: ${[...new Set([...data.moods, ...data.household])].join(", ")}.`,
          `Sounds, which "+" mixes: ${data.sounds.join(", ")}.`,
        ];
        return { text: [...lines, ...data.problems].join("\n"), data };
      },
    }),
  ];
}
