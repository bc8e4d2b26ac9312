import { type Caller, isRecord } from "@homie/core";
import type { CallRate } from "../http/rates.js";
import { failedCall, type ToolService } from "./service.js";

function isStop(name: unknown, args: unknown): boolean {
  const { action, delay, direction, ...rest } = isRecord(args) ? args : {};
  if (name === "call_tool") return isStop(rest.name, rest.arguments);
  // A delayed stop is one more cue to keep.
  if (Number(delay ?? 0) !== 0) return false;
  const isStopTool = typeof name === "string" && /^(stop_(experience|music)|cancel_cues)$/.test(name);
  return isStopTool || action === "stop" || direction === "stop";
}

/** The same tools, within the caller's rate. A refusal is a tool's error, so that a model reads it. */
export function rated(service: ToolService, caller: Caller, rate: CallRate): ToolService {
  return {
    // A client may need the list before it can send a stop, so lists have a count of their own.
    list() {
      const refusal = rate.refusal({ ...caller, name: `${caller.name}\nlists` });
      return refusal ? Promise.reject(refusal) : service.list();
    },
    call(request) {
      const refusal = rate.refusal(caller);
      const isRefused = refusal && !isStop(request.name, request.args);
      return isRefused ? Promise.resolve(failedCall(refusal)) : service.call(request);
    },
  };
}
