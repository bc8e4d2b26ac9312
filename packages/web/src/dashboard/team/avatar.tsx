import type { SeatView } from "@homie/core";
import type { VNode } from "preact";
import { Icon, type IconName } from "../icons.js";

const ICONS: Record<string, IconName> = {
  coordinator: "spark",
  light: "light",
  sound: "sound",
  screen: "screen",
  storyteller: "book",
};

export const nameOf = (seats: readonly SeatView[], seat: string): string =>
  seat === "owner" ? "You" : (seats.find(({ id }) => id === seat)?.name ?? seat);

export function Avatar({ seat }: { seat: SeatView | undefined }): VNode {
  const role = seat?.role ?? "member";
  return (
    <span class="avatar" data-role={role}>
      <Icon name={ICONS[role] ?? "person"} />
    </span>
  );
}
