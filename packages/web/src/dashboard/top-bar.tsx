import type { HealthView } from "@homie/core";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { ActionsContext } from "./actions.js";
import { remember } from "./api.js";
import logo from "./icon.svg";
import { Icon } from "./icons.js";

interface TopBarProps {
  health: readonly HealthView[] | undefined;
  connected: boolean;
  /** Absent where Home Assistant does the signing in. */
  onSignedOut: (() => void) | undefined;
}

/** A choice that agrees with the device is forgotten, so that the page follows the device again. */
function switchTheme(): void {
  const { dataset } = document.documentElement;
  const own = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme || own) === "dark" ? "light" : "dark";
  dataset.theme = next === own ? "" : next;
  remember("theme", dataset.theme);
}

export function TopBar({ health, connected, onSignedOut }: TopBarProps): VNode {
  const { post } = useContext(ActionsContext);
  const trouble = health?.find(({ state }) => state === "trouble");
  const [state, words] = !connected
    ? ["trouble", "Reconnecting…"]
    : trouble
      ? ["trouble", `Check ${trouble.name}`]
      : health
        ? ["good", "Live"]
        : ["off", "Connecting…"];
  return (
    <header class="top">
      <img src={logo} alt="" />
      <b>Homie</b>
      <span class="pill" role="status" title={trouble?.detail}>
        <i class={`dot ${state}`} />
        {words}
      </span>
      <button type="button" class="round" aria-label="Switch between light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
      {onSignedOut && health && (
        <button
          type="button"
          class="round"
          aria-label="Sign out"
          title="Sign out"
          onClick={() => void post("sign-out").then(({ outcome }) => outcome === "done" && onSignedOut())}
        >
          <Icon name="leave" />
        </button>
      )}
    </header>
  );
}
