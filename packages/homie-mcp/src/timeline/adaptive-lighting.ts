import { isRecord, type Logger, messageOf } from "@homie/core";
import { type Entity, listAttribute } from "../home/entity.js";
import type { Home } from "../home/home.js";
import type { DeviceNotes } from "./device-notes.js";

const DOMAIN = "adaptive_lighting";

/** Adaptive Lighting overrides whatever lights a lamp, unless the lamp is marked as under manual control. */
export class AdaptiveLighting {
  /** Marked since they were last off, which clears the mark. */
  readonly #marked = new Set<string>();
  #switches: { layoutVersion: number; ids: string[] } | undefined;

  constructor(
    private readonly home: Home,
    private readonly notes: DeviceNotes,
    private readonly logger: Logger,
  ) {}

  /** Call before a command that lights or changes the lamp. Only a hold that is `lasting` is handed back. */
  hold(lamp: Entity, lasting: boolean): void {
    if (lamp.state === "on" && (this.#marked.has(lamp.id) || !lasting)) return;
    const switches = this.#switchesFor(lamp.id);
    if (switches.length === 0) return;
    if (lasting) this.#marked.add(lamp.id);
    // A mark that a person made is theirs to clear.
    if (switches.some((control) => listAttribute(control, "manual_control").includes(lamp.id))) return;
    if (lasting) this.notes.update(lamp.id, { keptFromAdapting: true });
    this.#mark(lamp.id, true);
  }

  handBack(lampId: string): void {
    if (this.leave(lampId)) this.#mark(lampId, false);
  }

  /** For a lamp that a person has changed: the mark keeps their choice until they switch it off. */
  leave(lampId: string): boolean {
    this.#marked.delete(lampId);
    if (!this.notes.of(lampId).keptFromAdapting) return false;
    this.notes.update(lampId, { keptFromAdapting: false });
    return true;
  }

  /** A switch lists its lamps only if it was set up to, so one that does not may have any. */
  #switchesFor(lampId: string): Entity[] {
    const { home } = this;
    if (!home.services[DOMAIN]?.set_manual_control) return [];
    if (this.#switches?.layoutVersion !== home.layoutVersion) {
      const ids = home.entities().flatMap(({ id, platform }) => (platform === DOMAIN ? id : []));
      this.#switches = { layoutVersion: home.layoutVersion, ids };
    }
    return this.#switches.ids.flatMap((id) => {
      const control = home.entity(id);
      if (control?.state !== "on" || !("manual_control" in control.attributes)) return [];
      const { configuration } = control.attributes;
      const lights =
        isRecord(configuration) && Array.isArray(configuration.lights) ? configuration.lights : [lampId];
      const isInGroup = (group: unknown): boolean =>
        listAttribute(home.entity(String(group)) ?? control, "entity_id").includes(lampId);
      return lights.includes(lampId) || lights.some(isInGroup) ? [control] : [];
    });
  }

  #mark(lampId: string, manual: boolean): void {
    this.home
      .call({
        domain: DOMAIN,
        service: "set_manual_control",
        data: { lights: [lampId], manual_control: manual },
      })
      .catch((error: unknown) =>
        this.logger.debug(`Adaptive Lighting did not take ${lampId}: ${messageOf(error)}`),
      );
  }
}
