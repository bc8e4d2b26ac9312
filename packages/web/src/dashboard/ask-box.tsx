import type { RoomView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ActionsContext } from "./actions.js";
import { Icon } from "./icons.js";

interface RoomChoice {
  rooms: readonly RoomView[];
  room: string | undefined;
  onRoom: (name: string) => void;
}

export function RoomSelect({ rooms, room, onRoom }: RoomChoice): VNode {
  const names = rooms.flatMap(({ name, isRoom }) => (isRoom ? name : []));
  const options = useMemo(
    () => names.map((name) => <option value={name}>{name}</option>),
    [names.join("\n")],
  );
  return (
    <select
      aria-label="Room"
      value={room ?? ""}
      onChange={({ currentTarget }) => onRoom(currentTarget.value)}
    >
      <option value="">Usual room</option>
      {options}
    </select>
  );
}

export function AskBox({ isPlaying, ...choice }: RoomChoice & { isPlaying: boolean }): VNode {
  const { ask, open } = useContext(ActionsContext);
  const [text, setText] = useState("");
  const [waiting, setWaiting] = useState(0);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (
        event.key !== "/" ||
        (event.target instanceof Element && event.target.closest("input, select, dialog"))
      )
        return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  // The box stays open while Kai thinks, so that "stop" never waits for a model.
  async function submit(): Promise<void> {
    if (!text.trim()) return;
    setText("");
    setWaiting((before) => before + 1);
    const { outcome } = await ask({ text, room: choice.room });
    setWaiting((before) => before - 1);
    if (outcome === "refused" || outcome === "failed") setText((typed) => typed || text);
  }

  return (
    <form
      class={`ask ${waiting > 0 ? "busy" : ""}`}
      onSubmit={(event) => {
        event.preventDefault();
        void submit();
      }}
    >
      <Icon name="spark" />
      <input
        ref={input}
        aria-label="Ask or steer"
        placeholder={isPlaying ? "Try “a bit warmer”" : "Say “Good Morning”"}
        autocomplete="off"
        enterkeyhint="send"
        maxLength={2000}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <RoomSelect {...choice} />
      {text.trim() && (
        <button
          type="button"
          class="round"
          aria-label="Preview"
          title="Preview"
          onClick={() => open({ type: "preview", text })}
        >
          <Icon name="eye" />
        </button>
      )}
      <button type="submit" class="round primary" aria-label="Send">
        <Icon name="send" />
      </button>
    </form>
  );
}
