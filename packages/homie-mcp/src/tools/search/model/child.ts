// The model's own process. Inference blocks an event loop, and would stall every fade in Homie's.
import { Tokenizer } from "@huggingface/tokenizers";
import { DIMENSIONS, quantize } from "../vectors.js";
import { MODEL_FILES, obtain } from "./files.js";

export type ChildMessage =
  { type: "ready" } | { type: "vector"; vector: Int8Array } | { type: "failed"; cause: string };

const MOST_TOKENS = 128;

const send = (message: ChildMessage): void => void process.send?.(message);
const fail = (error: unknown): void =>
  send({ type: "failed", cause: error instanceof Error ? error.message : String(error) });

async function load(folder: string, endpoint: string): Promise<(text: string) => Promise<Int8Array>> {
  const settings = await obtain(MODEL_FILES.settings, folder, endpoint);
  const vocabulary = await obtain(MODEL_FILES.tokenizer, folder, endpoint);
  const weights = await obtain(MODEL_FILES.weights, folder, endpoint);
  const { env, InferenceSession, Tensor } = await import("onnxruntime-web");
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(weights);
  const tokenizer = new Tokenizer(
    JSON.parse(vocabulary.toString()) as object,
    JSON.parse(settings.toString()) as object,
  );

  // One text at a time: in a batch, the padding of one changes the quantised vectors of the others.
  return async (text) => {
    const all: number[] = tokenizer.encode(text).ids;
    const ids = all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS - 1), ...all.slice(-1)] : all;
    const row = (values: number[]) =>
      new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const output = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    });
    const states = output.last_hidden_state?.data as Float32Array;
    const sum = new Float32Array(DIMENSIONS);
    for (let at = 0; at < states.length; at += 1)
      sum[at % DIMENSIONS] = (sum[at % DIMENSIONS] as number) + (states[at] as number);
    return quantize(sum);
  };
}

process.on("disconnect", () => process.exit());
const endpoint = process.env.HF_ENDPOINT || "https://huggingface.co";
await load(process.argv[2] ?? "", endpoint).then((embed) => {
  process.on(
    "message",
    (text: string) => void embed(text).then((vector) => send({ type: "vector", vector }), fail),
  );
  send({ type: "ready" });
}, fail);
