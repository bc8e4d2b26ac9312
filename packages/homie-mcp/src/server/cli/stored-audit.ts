import { codeOf, systemClock } from "@homie/core";
import { Audit } from "../../home/policy/audit.js";
import type { Settings } from "../../settings.js";
import { openState } from "../owner/state.js";
import type { OwnerApi } from "./owner-api.js";

/** A background owner leaves with its last client, so the audit log is also read straight from the store. */
export const withStoredAudit =
  (api: OwnerApi, getSettings: () => Settings): OwnerApi =>
  <Result>(method: string, path: string, body?: unknown): Promise<Result> =>
    api<Result>(method, path, body).catch((error: unknown) => {
      const [route, query] = path.split("?");
      if (codeOf(error) !== "not_running" || route !== "/audit") throw error;
      const state = openState(getSettings(), systemClock);
      try {
        const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
        const filters = Object.fromEntries(new URLSearchParams(query));
        return { entries: new Audit(state.store, systemClock).rows(filters, timeZone) } as Result;
      } finally {
        state.close();
      }
    });
