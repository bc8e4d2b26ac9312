/**
 * The store's format, kept in SQLite's `user_version`. A new migration step in any part makes a new format:
 * raise this and `PART_STEPS`, and add a fixture (see docs/store.md).
 */
export const STORE_FORMAT = 1;

/** How many migration steps each part has in this format. It lets a newer store be refused before any part opens. */
export const PART_STEPS: Readonly<Record<string, number>> = {
  approvals: 1,
  audit: 1,
  cue_groups: 1,
  cues: 1,
  dashboard_marks: 1,
  dashboard_sessions: 1,
  discord: 1,
  failures: 1,
  history: 1,
  learning: 1,
  media: 1,
  model_use: 1,
  pack_sequences: 1,
  packs: 2,
  reached_homes: 1,
  runs: 1,
  scent_spells: 1,
  schedules: 1,
  screens: 1,
  sequences: 1,
  sound: 1,
  switchboard: 4,
  timeline_devices: 1,
  tokens: 1,
  verdicts: 1,
};
