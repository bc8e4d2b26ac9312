import type { PageReport, SoundCommand } from "@homie/core";

type Sound = NonNullable<PageReport["sound"]>;

/** The page as a speaker. It must be made during a touch, which is what lets a browser sound later. */
export class Speaker {
  readonly #audio = new Audio();

  constructor(changed: () => void) {
    this.#audio.load();
    for (const event of ["playing", "waiting", "pause", "ended", "error", "emptied", "volumechange"])
      this.#audio.addEventListener(event, changed);
  }

  /** What the element is really doing, not what it was told. */
  get sound(): Sound {
    const { src, error, ended, paused, readyState, volume } = this.#audio;
    if (!src || error || ended) return { state: "idle", volume };
    if (paused) return { state: "paused", volume };
    return { state: readyState >= HTMLMediaElement.HAVE_FUTURE_DATA ? "playing" : "buffering", volume };
  }

  obey(command: SoundCommand): void {
    const audio = this.#audio;
    if (command.action === "volume") audio.volume = command.level;
    if (command.action === "repeat") audio.loop = command.on;
    if (command.action === "pause") audio.pause();
    if (command.action === "play") audio.src = command.src;
    // A failure shows in the state that is reported.
    if (command.action === "play" || command.action === "resume") audio.play().catch(() => {});
    if (command.action === "stop") {
      audio.removeAttribute("src");
      audio.load();
    }
  }
}
