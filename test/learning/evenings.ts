import { type Caller, days, minutes, OWNER, seconds } from "@homie/core";
import { brightness, flat, LOUNGE_LAMPS } from "#test/scenarios/flat.js";
import { startTestHomie, type TestHomie, type TestHomieOptions } from "#test/support/test-homie.js";

export const [CEILING, PENDANT] = ["light.ceiling", "light.pendant"];
export const SPEAKER = "media_player.lounge_speaker";

export const person = (name: string): Caller => ({ name, kind: "person", scope: {} });

/** Its levels hold still, so that a test can read them at any moment. */
const READING = `
name: Reading
intention: Steady light to read by.
usual_room: living room
compensate: true
phases:
  - name: reading
    light: { brief: Steady., cues: [{ brightness: 60%, color: neutral_white }] }
    sound: { brief: Soft., cues: [{ play: relaxed, volume: 30% }] }
`;

export interface Evening {
  text?: string;
  caller?: Caller;
  room?: string;
  /** Said in turn, or done. */
  does?: readonly (string | (() => unknown))[];
  ends?: string;
}

export function eveningsOn<Test extends TestHomie>(test: Test) {
  const { house, clock } = test;
  const as = (caller: Caller, text: string, room = "Living Room") =>
    test.say(text, { caller, room, sender: { id: caller.name } });

  /** Plays one run to its end. Gives the reply to its start, and the room as it began. */
  async function evening({ text = "Reading", caller = OWNER, room, does = [], ends = "stop" }: Evening = {}) {
    const { reply } = await as(caller, text, room);
    await clock.advance(seconds(12));
    const began = {
      reply,
      lamps: LOUNGE_LAMPS.map((id) => Math.round(brightness(test, id))),
      color: house.physical(CEILING).color,
      volume: house.physical(SPEAKER).playing ? house.physical(SPEAKER).volume : undefined,
    };
    for (const deed of does) {
      await (typeof deed === "string" ? as(caller, deed, room) : deed());
      await clock.advance(seconds(7));
    }
    await clock.advance(minutes(1));
    await as(caller, ends, room);
    await clock.advance(seconds(15));
    for (const id of [...LOUNGE_LAMPS, "light.bedside"]) house.byHand(id, { state: "off" });
    await clock.advance(seconds(15));
    return began;
  }

  return {
    ...test,
    as,
    evening,
    async thrice(each: Evening) {
      for (let time = 0; time < 3; time += 1) await evening(each);
    },
    async daysPass(count: number) {
      clock.jump(days(count));
      await clock.advance(seconds(20));
    },
    dim:
      (percent: number, ids = LOUNGE_LAMPS) =>
      () => {
        for (const id of ids) house.byHand(id, { attributes: { brightness: Math.round(percent * 2.55) } });
      },
    switchOff:
      (...ids: string[]) =>
      () => {
        for (const id of ids) house.byHand(id, { state: id.startsWith("light.") ? "off" : "paused" });
      },
    learnt: (caller = OWNER) => test.homie.memory.recall.view(caller),
  };
}

export const READING_FILES = { "experiences/reading.yaml": READING };

/** The flat on a Monday. */
export const startEvenings = async (options: TestHomieOptions = {}) =>
  eveningsOn(
    await startTestHomie({ home: flat(), ...options, files: { ...READING_FILES, ...options.files } }),
  );
