import type { HomeFile } from "@homie/simulator";

type Entity = NonNullable<HomeFile["entities"]>[number];

export const HUB = "media_player.hub";

export const castScreen = (more: Partial<Entity> = {}): Entity => ({
  entity_id: HUB,
  name: "Hub",
  area: "bedroom",
  platform: "cast",
  state: "off",
  attributes: { device_class: "tv", supported_features: 152_461 },
  ...more,
});

const conditions = ["partlycloudy", "cloudy", "rainy", "pouring", "lightning-rainy", "sunny", "snowy", "fog"];

/** A home with weather, a calendar and a score, and these screens. */
export const homeWith = (screens: Entity[], integrations = ["dash_cast"]): HomeFile => ({
  time_zone: "Europe/Berlin",
  integrations,
  areas: [
    { id: "bedroom", name: "Bedroom" },
    { id: "kitchen", name: "Kitchen" },
  ],
  devices: [{ id: "tablet", name: "Tablet" }],
  entities: [
    ...screens,
    {
      entity_id: "weather.home",
      name: "Home",
      state: "partlycloudy",
      attributes: { temperature: 7, humidity: 78, wind_speed: 14 },
      forecast: {
        daily: conditions.map((condition, day) => ({
          condition,
          temperature: 11 + ((day * 5) % 7),
          templow: 2 + ((day * 3) % 5),
        })),
        hourly: [...conditions, ...conditions].map((condition, hour) => ({
          condition,
          temperature: 6 + hour / 2,
          precipitation_probability: /rain|pour/.test(condition) ? 60 : 0,
        })),
      },
    },
    {
      entity_id: "weather.cabin",
      name: "Cabin",
      state: "snowy",
      attributes: { temperature: 21, temperature_unit: "°F" },
    },
    {
      entity_id: "calendar.family",
      name: "Family",
      events: [
        { summary: "Bins out", start: "2027-01-04" },
        { summary: "Yesterday's party", start: "2027-01-03" },
        { summary: "School run", start: "07:45", end: "08:30" },
        { summary: "Dentist", start: "2027-01-04T09:30:00Z", location: "High Street" },
        { summary: "Dinner with the neighbours", start: "19:00", end: "21:00" },
      ],
    },
    {
      entity_id: "sensor.game",
      state: "IN",
      attributes: {
        team_name: "Rovers",
        team_score: 2,
        opponent_name: "United",
        opponent_score: 1,
        clock: "67'",
        team_colors: ["#0b5cd6"],
      },
    },
  ],
});

export const OPEN_POLICY = "policy: {expose: everything}\ncontext: {weather: weather.home}\n";
