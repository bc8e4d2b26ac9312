/**
 * The store's format, kept in SQLite's `user_version`. A new migration step in any part makes a new format:
 * raise this and `PART_STEPS`, and add a fixture (see docs/store.md).
 */
export const STORE_FORMAT = 1;

/** How many migration steps each part has in this format. It lets a newer store be refused before any part opens. */
export const PART_STEPS: Readonly<Record<string, number>> = {
  runs: 1,
};
