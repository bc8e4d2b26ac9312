// npx tsx test/store/make-fixture.ts  keeps a store of today's format. It never replaces one.
import { writeFileSync } from "node:fs";
import { STORE_FORMAT, Store } from "@homie/core";
import { Connection } from "../../packages/core/src/store/connection.js";
import { fixtureOf } from "./fixtures.js";
import { liveIn } from "./household.js";

const fixture = fixtureOf(STORE_FORMAT);
const store = new Store(":memory:");
const keepsakes = await liveIn(store);
store.run("VACUUM INTO ?", fixture.store);
const kept = new Connection(fixture.store);
// Most tables hold a row or two, so small pages make a small file.
kept.exec("PRAGMA page_size = 1024; VACUUM");
kept.close();
writeFileSync(fixture.keepsakes, `${JSON.stringify(keepsakes, null, 2)}\n`, { flag: "wx" });
