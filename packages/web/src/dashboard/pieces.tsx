import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { Icon } from "./icons.js";

interface Titled {
  title: string;
  children: ComponentChildren;
}

export function Section({
  title,
  aside,
  kind = "",
  children,
}: Titled & { aside?: ComponentChildren; kind?: string }): VNode {
  const id = useId();
  return (
    <section class={`section ${kind}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** A modal dialog, so the browser keeps the focus inside it, closes it on Escape, and gives the focus back. */
export function Sheet({ title, onClose, children }: Titled & { onClose: () => void }): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => (opener instanceof HTMLElement ? opener.focus({ preventScroll: true }) : undefined);
  }, []);
  return (
    <dialog
      ref={dialog}
      class="sheet"
      aria-labelledby={id}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && onClose()}
    >
      <div class="sheet-body">
        <header>
          <h2 id={id}>{title}</h2>
          <button type="button" class="round" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}

export const Waiting = ({ problem }: { problem: string | undefined }): VNode => (
  <p class={problem ? "problem" : "quiet"} role="status">
    {problem ?? "One moment…"}
  </p>
);
