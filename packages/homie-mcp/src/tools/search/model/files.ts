import { createHash } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

export const MODEL = "Xenova/all-MiniLM-L6-v2";
const STALL_LIMIT_MS = 30_000;

export interface ModelFile {
  path: string;
  bytes: number;
  sha256: string;
}

export const MODEL_FILES = {
  settings: {
    path: "tokenizer_config.json",
    bytes: 366,
    sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
  },
  tokenizer: {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
  weights: {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  },
} satisfies Record<string, ModelFile>;

const isIntact = (content: Buffer, { sha256 }: ModelFile): boolean =>
  createHash("sha256").update(content).digest("hex") === sha256;

async function download(file: ModelFile, endpoint: string): Promise<Buffer> {
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(new Error("it stopped answering")), STALL_LIMIT_MS);
  try {
    const url = `${endpoint.replace(/\/+$/, "")}/${MODEL}/resolve/main/${file.path}`;
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`it answered ${response.status}`);
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      watchdog.refresh();
      chunks.push(chunk);
      received += chunk.length;
      if (received > file.bytes) break;
    }
    const content = Buffer.concat(chunks);
    if (!isIntact(content, file)) throw new Error("what it sent does not match the checksum");
    return content;
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in `cause`.
    const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    // The host alone: a mirror's address may hold a password.
    const host = URL.canParse(endpoint) ? new URL(endpoint).host : "HF_ENDPOINT";
    const cause = (reason instanceof Error ? reason.message : String(reason)).replaceAll(
      endpoint.replace(/\/+$/, ""),
      host,
    );
    throw new Error(`cannot download ${file.path} from ${host}: ${cause}`);
  } finally {
    clearTimeout(watchdog);
  }
}

/** From the folder if it is there and intact, else downloaded into it. No partial file is ever left. */
export async function obtain(file: ModelFile, folder: string, endpoint: string): Promise<Buffer> {
  const path = join(folder, basename(file.path));
  const kept = await readFile(path).catch(() => undefined);
  if (kept && isIntact(kept, file)) return kept;
  await mkdir(folder, { recursive: true });
  const content = await download(file, endpoint);
  await replaceFile(path, content);
  return content;
}

/** As core's `writeFileAtomically`, but a slow memory card does not hold up the event loop. */
export async function replaceFile(path: string, content: Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
