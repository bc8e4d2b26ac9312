import { BYTES_PER_FRAME, type Sound, secondsOf } from "../synth/render.js";
import { LOOP_SECONDS } from "../synth/sounds.js";
import { SAMPLE_RATE, toFrames } from "../synth/track.js";

const HEADER_BYTES = 44;

/** As many whole loops as keep the file under 2 GiB, which some players count to in signed integers. */
export const BED_SECONDS = 337 * LOOP_SECONDS;

const CHUNK_BYTES = 64 * 1024;
const FADE_IN_FRAMES = toFrames(1.5);

export const fileBytes = (sound: Sound): number =>
  HEADER_BYTES + toFrames(sound.form === "bed" ? BED_SECONDS : secondsOf(sound)) * BYTES_PER_FRAME;

function wavHeader(sound: Sound): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("RIFF", 0);
  header.writeUInt32LE(fileBytes(sound) - 8, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20);
  header.writeUInt16LE(2, 22);
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * BYTES_PER_FRAME, 28);
  header.writeUInt16LE(BYTES_PER_FRAME, 32);
  header.writeUInt16LE(16, 34);
  header.write("data", 36);
  header.writeUInt32LE(fileBytes(sound) - HEADER_BYTES, 40);
  return header;
}

/** A loop starts in the middle of its sound, so the file's first seconds fade in. */
function fadedStart(samples: Buffer): Buffer {
  const start = Buffer.from(samples.subarray(0, FADE_IN_FRAMES * BYTES_PER_FRAME));
  for (let offset = 0; offset < start.length; offset += 2)
    start.writeInt16LE(Math.round(start.readInt16LE(offset) * (offset / start.length) ** 2), offset);
  return start;
}

/** The file's bytes from `first` up to `end`. The file is never built: a bed's one loop is read round and round. */
export async function* wavBytes(
  sound: Sound,
  first: number,
  end: number,
  rendered: () => Promise<Buffer>,
): AsyncGenerator<Uint8Array> {
  if (first < HEADER_BYTES) yield wavHeader(sound).subarray(first, end);
  if (end <= HEADER_BYTES) return;
  const samples = await rendered();
  const last = end - HEADER_BYTES;
  let offset = Math.max(0, first - HEADER_BYTES);
  if (sound.form === "bed" && offset < FADE_IN_FRAMES * BYTES_PER_FRAME) {
    const start = fadedStart(samples).subarray(offset, last);
    offset += start.length;
    yield start;
  }
  while (offset < last) {
    const from = offset % samples.length;
    const chunk = samples.subarray(from, from + Math.min(CHUNK_BYTES, last - offset));
    offset += chunk.length;
    yield chunk;
  }
}
