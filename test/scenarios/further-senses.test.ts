import type { EntityFile } from "@homie/simulator";
import { describe, expect, it, onTestFinished } from "vitest";
import { startMessagesApi } from "#test/stand-ins/messages-api.js";
import { startTestHomie, type TestHomie, type TestHomieOptions } from "#test/support/test-homie.js";
import { advanceMinutes, commandsTo, creepUntil, flat, untilBriefsDone } from "./flat.js";
import { BLUE_DAWN, blueDawn } from "./scripted-team.js";

const inBedroom = (entity_id: string, state: string, attributes = {}): EntityFile => ({
  entity_id,
  area: "bedroom",
  state,
  attributes,
});
const cover = (name: string, device_class: string) =>
  inBedroom(`cover.${name}`, "open", { device_class, current_position: 70, supported_features: 15 });

const [THERMOSTAT, DIFFUSER] = ["climate.bedroom", "switch.bedroom_diffuser"];
const DEVICES = [
  inBedroom(THERMOSTAT, "heat", { temperature: 18, hvac_modes: ["off", "heat"] }),
  inBedroom(DIFFUSER, "off"),
  cover("blind", "blind"),
  cover("skylight", "window"),
  cover("pool_cover", "shade"),
  { entity_id: "notify.pixel", platform: "mobile_app" },
  { entity_id: "notify.housemate", platform: "mobile_app" },
];
const PHONES = "haptics: { phones: { notify.mobile_app_pixel: { rooms: [Bedroom] } } }\n";
const BEDROOM = { room: "Bedroom" };

const start = ({ config = "", ...options }: TestHomieOptions = {}) =>
  startTestHomie({ home: flat({ plus: DEVICES }), config: PHONES + config, ...options });
const setPoint = ({ house }: TestHomie) => house.state(THERMOSTAT).attributes.temperature;
const seats = ({ homie }: TestHomie) => homie.board.seats.list().map(({ name }) => name);

describe("further specialists", () => {
  it("join only a home that has their devices", async () => {
    const [bare, equipped] = [await startTestHomie({ home: flat() }), await start()];
    await bare.say("Good Morning");
    expect(Object.keys(bare.roomState().agents)).toEqual(["lux", "melody", "pixel"]);
    expect(
      seats(equipped)
        .filter((seat) => !seats(bare).includes(seat))
        .sort(),
    ).toEqual(["aroma", "breeze", "pulse"]);
  });

  it("warm the room, scent it and buzz its phone in Good Morning, and put the room back afterwards", async () => {
    const test = await start();
    await test.say("Good Morning");
    await advanceMinutes(test, 6);
    expect([setPoint(test), test.house.state(DIFFUSER).state]).toEqual([19, "on"]);
    expect(commandsTo(test, "notify.pixel")).toEqual([]);
    await test.say("skip ahead");
    await advanceMinutes(test, 10);
    expect([setPoint(test), test.house.state(DIFFUSER).state]).toEqual([19, "off"]);
    expect(commandsTo(test, DIFFUSER).map(({ service }) => service)).toEqual(["turn_on", "turn_off"]);
    expect(commandsTo(test, "notify.pixel")).toHaveLength(1);
    expect(test.roomState()).toMatchObject({ troubles: [], agents: { breeze: { status: "active" } } });
    await advanceMinutes(test, 45);
    expect([test.roomState().status, setPoint(test)]).toEqual(["ended", 18]);
    for (const id of ["cover.blind", "cover.skylight", "notify.housemate"])
      expect(commandsTo(test, id), id).toEqual([]);
  });

  it("leave a wine cooler, an aquarium, a portable heater and an extractor fan alone", async () => {
    const machines = [
      inBedroom("climate.cabinet", "cool", { temperature: 12, max_temp: 18, hvac_modes: ["off", "cool"] }),
      inBedroom("climate.aquarium", "heat", { temperature: 25, hvac_modes: ["off", "heat"] }),
      inBedroom("climate.portable_heater", "heat", { temperature: 20, hvac_modes: ["off", "heat"] }),
      inBedroom("fan.extractor", "off", { supported_features: 49 }),
    ];
    const fan = inBedroom("fan.ceiling", "off", { supported_features: 49 });
    const test = await start({ home: flat({ plus: [...DEVICES, ...machines, fan] }) });
    await test.say("Party", BEDROOM);
    await advanceMinutes(test, 3);
    expect([setPoint(test), test.house.state("fan.ceiling").state]).toEqual([17, "on"]);
    expect(machines.flatMap(({ entity_id }) => commandsTo(test, entity_id))).toEqual([]);
    expect(test.roomState().troubles).toEqual([]);
  });

  it("close the blinds for a film, never a window or a pool, and open them again at its end", async () => {
    const test = await start();
    await test.say("Movie Mode", BEDROOM);
    await advanceMinutes(test, 1);
    expect(test.house.state("cover.blind").state).toBe("closed");
    expect([commandsTo(test, "cover.pool_cover"), test.roomState().troubles]).toEqual([[], []]);
    const guest = {
      name: "guest",
      kind: "person",
      scope: { categories: ["light", "audio", "display"] },
    } as const;
    expect((await test.say("stop", { ...BEDROOM, caller: guest })).outcome).toBe("done");
    await advanceMinutes(test, 1);
    expect(test.house.state("cover.blind").attributes.current_position).toBe(70);
    expect(commandsTo(test, "cover.skylight")).toEqual([]);
  });

  it("leave a thermostat that someone has set by hand as they set it", async () => {
    const test = await start();
    await test.say("Cozy Sunday", BEDROOM);
    await advanceMinutes(test, 1);
    test.house.byHand(THERMOSTAT, { attributes: { temperature: 22 } });
    await advanceMinutes(test, 1);
    await test.say("stop");
    await test.clock.advance(3000);
    expect([setPoint(test), test.house.state(DIFFUSER).state]).toEqual([22, "off"]);
  });

  it("stay out of an experience that the household keeps them from", async () => {
    const test = await start({ config: "experiences: { Cozy Sunday: { without: [climate, sound] } }" });
    const { reply } = await test.say("Cozy Sunday", BEDROOM);
    await test.clock.advance(5000);
    expect([setPoint(test), test.house.state(DIFFUSER).state]).toEqual([18, "on"]);
    expect(commandsTo(test, "media_player.bedroom_speaker")).toEqual([]);
    expect(reply).not.toContain("speaker");
  });

  it("take one file to add", async () => {
    const files = {
      "agents/dew.yaml":
        "{ name: Dew, role: humidity, about: Mist., categories: climate, devices: { mister: { domain: humidifier } }, restores: yes, prompt: dew.md }",
      "agents/dew.md": "You look after humidifiers.",
      "experiences/jungle.yaml":
        "{ name: Jungle, intention: Damp., phases: { name: mist, with: { humidity: { cues: { at: 10 s, action: turn on } } } } }",
    };
    const test = await startTestHomie({
      home: flat({ plus: [inBedroom("humidifier.mister", "off")] }),
      files,
    });
    expect((await test.say("Jungle", BEDROOM)).outcome).toBe("started");
    await test.clock.advance(12_000);
    expect(test.house.state("humidifier.mister").state).toBe("on");
    await test.say("stop");
    await test.clock.advance(2000);
    expect(test.house.state("humidifier.mister").state).toBe("off");
  });

  it("are held to the household's bounds when a model asks for more", async () => {
    const api = await startMessagesApi(
      blueDawn({
        kai: () => ({ calls: [["write_plan", { ...BLUE_DAWN, with: { climate: "Make it tropical." } }]] }),
        breeze: ({ index }) =>
          index > 0
            ? undefined
            : {
                calls: [
                  [
                    "call_tool",
                    { name: THERMOSTAT, arguments: { action: "set_temperature", temperature: 30 } },
                  ],
                  ["call_tool", { name: "cover.skylight", arguments: { action: "close" } }],
                ],
              },
        aroma: () => ({ status: 500 }),
        pulse: () => ({ status: 500 }),
      }),
    );
    onTestFinished(() => api.close());
    const test = await start({ env: api.env });
    let replied = false;
    void test.ask("Good Morning").then(() => (replied = true));
    await creepUntil(test, () => replied, 20);
    await untilBriefsDone(test);
    expect([setPoint(test), commandsTo(test, "cover.skylight"), api.refused]).toEqual([21, [], []]);
    await test.say("stop");
    await test.clock.advance(3000);
    expect(setPoint(test)).toBe(18);
  });
});
