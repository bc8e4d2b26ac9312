import { render, type VNode } from "preact";
import { ApiError, call, messageOf, recall, signInByLink } from "./api.js";
import { App } from "./app.js";
import logo from "./icon.svg";
import "./styles/dashboard.css";

const RETRY_MS = 3000;

const Door = ({ problem }: { problem: string | undefined }): VNode => (
  <main class="door">
    <img src={logo} alt="" />
    <h1>Homie</h1>
    <p>To sign in, open the link that this prints on Homie's machine:</p>
    <code>homie dashboard</code>
    {problem && (
      <p class="problem" role="alert">
        {problem}
      </p>
    )}
  </main>
);

const showDoor = (problem?: string): void => render(<Door problem={problem} />, document.body);

async function enter(): Promise<void> {
  const refusal = await signInByLink();
  try {
    const { canSignOut } = await call<{ canSignOut: boolean }>("GET", "session");
    render(<App canSignOut={canSignOut} onSignedOut={() => showDoor()} />, document.body);
  } catch (error) {
    const isSignedOut = error instanceof ApiError && error.status === 401;
    showDoor(isSignedOut ? refusal : messageOf(error));
    if (!isSignedOut) setTimeout(() => void enter(), RETRY_MS);
  }
}

document.documentElement.dataset.theme = recall("theme") ?? "";
// A new link pasted into this tab changes only the fragment.
addEventListener("hashchange", () => void enter());
void enter();
