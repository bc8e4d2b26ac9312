import { describe, expect, test } from "vitest";
import { GUEST, rig, SMALL_HOME } from "./schedules-rig.js";

const WAKE = "Good Morning in Bedroom";
const COZY = "Cozy Sunday in Living Room";

describe("making a schedule", () => {
  test.for([
    ["wake me at 6:45 on weekdays", `${WAKE}, at 06:45 on weekdays`, "01-05T06:45"],
    [
      "Kai, please wake me up every weekday at quarter to seven",
      `${WAKE}, at 06:45 on weekdays`,
      "01-05T06:45",
    ],
    [
      "On Mondays, Wednesdays and Fridays wake me at six thirty",
      `${WAKE}, at 06:30 on Mondays, Wednesdays and Fridays`,
      "01-06T06:30",
    ],
    ["set an alarm for 7am", `${WAKE}, at 07:00 tomorrow`, "01-05T07:00"],
    ["wake me at 645 mon-fri", `${WAKE}, at 06:45 on weekdays`, "01-05T06:45"],
    ["wake us at 9 o'clock on weekends", `${WAKE}, at 09:00 at weekends`, "01-09T09:00"],
    [
      "wake me at half past 7 every day except Sunday and Saturday",
      `${WAKE}, at 07:30 on weekdays`,
      "01-05T07:30",
    ],
    ["wake me up in the morning at 7", `${WAKE}, at 07:00 tomorrow`, "01-05T07:00"],
    ["wake me up in 20 minutes", `${WAKE}, at 15:20 today`, "01-04T15:20"],
    [
      "wake me in an hour and a half in the living room",
      "Good Morning in Living Room, at 16:30 today",
      "01-04T16:30",
    ],
    ["wake me on Friday at 5.30 a.m.", `${WAKE}, at 05:30 on Friday 8 January`, "01-08T05:30"],
    ["wake me on the 2nd of February at 8", `${WAKE}, at 08:00 on Tuesday 2 February`, "02-02T08:00"],
    ["wake me by 7 tomorrow", `${WAKE}, finished by 07:00 tomorrow`, "01-05T06:50"],
    [
      "Wind Down every night, to be finished by 11",
      "Wind Down in Bedroom, finished by 23:00 every day",
      "01-04T22:30",
    ],
    [
      "Good Morning at 7 daily, only when someone is home",
      `${WAKE}, at 07:00 every day, only when someone is home`,
      "01-05T07:00",
    ],
    [
      "wake me at 7 unless nobody's home",
      `${WAKE}, at 07:00 tomorrow, only when someone is home`,
      "01-05T07:00",
    ],
    ["Cozy Sunday at sunset", `${COZY}, at sunset today`, "01-04T16:05"],
    [
      "cozy sunday half an hour before sunset every Sunday",
      `${COZY}, 30 min before sunset on Sundays`,
      "01-10T15:43",
    ],
    [
      "movie night on saturday at 8",
      "Movie Mode in Living Room, at 20:00 on Saturday 9 January",
      "01-09T20:00",
    ],
    ["Game Day at 8", "Game Day in Living Room, at 20:00 today", "01-04T20:00"],
    ["Thunderstorm tonight at midnight", "Thunderstorm in Living Room, at 00:00 tomorrow", "01-05T00:00"],
    ["Cozy Sunday on cron 0 9 1 * *", `${COZY}, at 09:00, on day 1`, "02-01T09:00"],
    [
      "turn off the kitchen light at 11 pm every day",
      '"turn off the kitchen light", at 23:00 every day',
      "01-04T23:00",
    ],
    ["at 7pm set the sofa lamp to 30%", '"set the sofa lamp to 30%", at 19:00 today', "01-04T19:00"],
  ] as const)("%s", async ([text, summary, next]) => {
    const { say, list, house } = await rig();
    const { outcome, reply } = await say(text);
    expect([outcome, reply]).toEqual(["done", expect.stringContaining(summary)]);
    expect(list()).toMatchObject([{ summary, next: `2027-${next}:00+00:00` }]);
    expect(house.commands).toEqual([]);
  });

  test("says that a wake-up starts at its time, and how to have it finish then", async () => {
    const { say } = await rig();
    expect((await say("wake me at 6:45 on weekdays")).reply).toContain(
      'It next starts tomorrow at 06:45. It starts gently then, and builds for 10 min. To have it finish then, say "by 06:45".',
    );
  });

  test("leaves alone what only looks like a time", async () => {
    const { say, list } = await rig();
    for (const text of [
      "set the sofa lamp at 10",
      "set the sofa lamp at 20 percent",
      "dim the sofa lamp by 10",
      "turn the sofa lamp off in ten minutes",
      "will it rain tomorrow at 5 pm?",
      "don't turn on the kitchen light at 7 pm",
      "remind me to call the bank at 9 am",
      "I woke up at 6:45 today",
      "Living Dungeon: the gates open at dawn",
      "Cozy Sunday",
    ]) {
      await say(text);
      expect(list(), text).toEqual([]);
    }
  });

  test("refuses times that cannot be", async () => {
    const { say, list } = await rig();
    for (const text of [
      "wake me at 25:00",
      "wake me at 6:75",
      "Cozy Sunday at sunset only when it is raining",
      "wake me at 7 every other day",
      "wake me on 30 February at 7",
      "Cozy Sunday today at 9 am",
    ])
      expect(await say(text), text).toMatchObject({ outcome: "refused", code: "invalid_time" });
    expect(list()).toEqual([]);
  });

  test("asks which half of the day, and takes only that sender's answer", async () => {
    const { say, list } = await rig();
    expect(await say("Cozy Sunday at 8 every Sunday")).toEqual({
      outcome: "question",
      reply: "Do you mean 08:00 in the morning, or 20:00 in the evening?",
    });
    await say("pm", { sender: { id: "someone else" } });
    expect(list()).toEqual([]);
    await say("in the evening");
    expect(list()).toMatchObject([{ when: "at 20:00 on Sundays" }]);
  });

  test("asks for a missing time, and what tomorrow means after midnight", async () => {
    const { say, list } = await rig({ at: "2027-01-05T00:30:00Z" });
    expect((await say("wake me tomorrow")).reply).toBe("At what time?");
    expect((await say("seven fifteen")).reply).toContain("today, Tuesday, or Wednesday?");
    await say("today");
    expect(list()).toMatchObject([{ next: "2027-01-05T07:15:00+00:00" }]);
  });

  test("settles the room now, and does not wake anyone in the kitchen", async () => {
    const areas = [...(SMALL_HOME.areas ?? []), { id: "guest", name: "Guest Bedroom" }];
    const { say, list } = await rig({ home: { ...SMALL_HOME, areas } });
    const sender = { id: "owner", room: "Kitchen" };
    expect((await say("wake me at 7", { sender })).reply).toMatch(/^Which room/);
    await say("the bedroom", { sender });
    expect(list()).toMatchObject([{ rooms: ["Bedroom"] }]);
  });

  test("asking twice makes one, and another wake-up in the room is mentioned", async () => {
    const { say, list } = await rig();
    await say("wake me at 6:45 on weekdays");
    await say("wake me at 6:45 on weekdays");
    expect((await say("wake me at 8 tomorrow")).reply).toContain(`Also set: ${WAKE}, at 06:45 on weekdays.`);
    expect(list()).toHaveLength(2);
  });
});

describe("changing schedules", () => {
  test.for([
    ["skip tomorrow", "01-06"],
    ["don't wake me tomorrow", "01-06"],
    ["no alarm tomorrow", "01-06"],
    ["cancel tomorrow's alarm", "01-06"],
    ["let me sleep in tomorrow", "01-06"],
    ["skip my next alarm", "01-06"],
    ["skip Good Morning tomorrow", "01-06"],
    ["skip Tuesday and Wednesday", "01-07"],
    ["pause my alarm until Friday", "01-08"],
    ["skip this week", "01-11"],
  ] as const)("%s", async ([text, next]) => {
    const { say, list } = await rig();
    await say("turn on the kitchen light at 5 pm every day");
    await say("wake me at 6:45 on weekdays");
    const wakeUp = () => list().find(({ wake_up }) => wake_up);
    expect(await say(text)).toMatchObject({
      outcome: "done",
      reply: expect.stringContaining(`${WAKE} is skipped`),
    });
    expect(wakeUp()?.next).toBe(`2027-${next}T06:45:00+00:00`);
    expect(list().flatMap(({ skipped }) => skipped)).toHaveLength(1);
    await say("unskip");
    expect(wakeUp()?.next).toBe("2027-01-05T06:45:00+00:00");
  });

  test("lists, pauses, resumes and deletes", async () => {
    const { say, list } = await rig();
    await say("wake me at 6:45 on weekdays");
    await say("Cozy Sunday at sunset every day");
    expect((await say("what's scheduled?")).reply).toBe(
      `${COZY}, at sunset every day. It next starts today at 16:05.\n${WAKE}, at 06:45 on weekdays. It next starts tomorrow at 06:45.`,
    );
    expect((await say("when is my next alarm")).reply).not.toContain("Cozy");
    await say("turn off my alarm");
    expect(list().map(({ paused }) => paused)).toEqual([false, true]);
    await say("turn my alarm back on");
    await say("pause all schedules");
    expect(list().map(({ next }) => next)).toEqual([null, null]);
    await say("resume the Cozy Sunday schedule");
    expect(list().map(({ paused }) => paused)).toEqual([false, true]);
    await say("delete the 6:45 alarm");
    await say("delete Cozy Sunday");
    expect(list()).toEqual([]);
  });

  test("moves a schedule to another time, on the same days", async () => {
    const { say, list } = await rig();
    await say("wake me at 6:45 on weekdays");
    expect((await say("move tomorrow's alarm to 8")).outcome).toBe("refused");
    expect((await say("change my alarm to quarter to eight")).reply).toMatch(/^Moved/);
    expect(list()).toMatchObject([{ when: "at 07:45 on weekdays" }]);
  });

  test("asks which one, and whether a cancel is for good", async () => {
    const { say, list } = await rig();
    await say("wake me at 6:45 on weekdays");
    await say("wake me at 9 on weekends");
    expect((await say("cancel my alarm")).reply).toMatch(/Which one, or all\?$/);
    expect((await say("the weekend one")).reply).toMatch(/for good\?$/);
    await say("for good");
    expect(list()).toMatchObject([{ when: "at 06:45 on weekdays" }]);
  });

  test("turning off an alarm that is ringing stops the run and keeps the schedule", async () => {
    const { say, list, reach, runs } = await rig();
    await say("wake me at 6:45 on weekdays");
    await reach("2027-01-05T06:45:00Z");
    await say("turn off my alarm");
    expect(runs()).toMatchObject([{ ending: "stopped" }]);
    expect(list()).toMatchObject([{ next: "2027-01-06T06:45:00+00:00" }]);
  });

  test("leaves alone what is about a device or a run", async () => {
    const { say, list } = await rig();
    await say("wake me at 6:45 on weekdays");
    await say("turn on the kitchen light at 5 pm every day");
    const before = list();
    for (const text of [
      "pause the bedroom",
      "turn off the kitchen light",
      "skip this song",
      "skip",
      "pause",
      "cancel",
      "turn off the smoke alarm",
      "remove milk from my list",
    ])
      await say(text);
    expect(list()).toEqual(before);
  });

  test("a guest schedules and sees only within their scope", async () => {
    const { say, list } = await rig();
    const guest = { caller: GUEST, sender: { id: "guest" } };
    await say("wake me at 6:45 on weekdays");
    await say("Cozy Sunday at sunset every day");
    expect((await say("wake me at 3 am in the bedroom", guest)).outcome).toBe("refused");
    expect((await say("Game Day at 8 pm only when nobody is home", guest)).outcome).toBe("refused");
    expect(list(GUEST)).toMatchObject([{ title: "Cozy Sunday", may_delete: false }]);
    expect((await say("skip my alarm tomorrow", guest)).outcome).toBe("answered");
    expect((await say("delete Cozy Sunday", guest)).code).toBe("forbidden");
    const reader = { name: "reader", kind: "client", scope: { readOnly: true } } as const;
    for (const text of ["skip tomorrow", "wake me at 7"])
      expect((await say(text, { caller: reader })).code).toBe("read_only");
    expect(list().map(({ skipped }) => skipped)).toEqual([[], []]);
  });
});
