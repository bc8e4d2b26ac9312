const MOST_KEPT = 50_000;

/** Appends, and forgets the older half when a house that has run for days reaches the limit. */
export function record<Item>(log: Item[], item: Item): void {
  if (log.push(item) > MOST_KEPT) log.splice(0, MOST_KEPT / 2);
}
