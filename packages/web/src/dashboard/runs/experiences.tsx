import type { ExperienceView, RoomView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { ActionsContext } from "../actions.js";
import { Icon } from "../icons.js";
import { Section } from "../pieces.js";
import { RoomPicture } from "../rooms/room-picture.js";
import { SceneArt } from "../rooms/screen-art.js";

/** For an experience with no scene: its usual room, lit in its colours. */
function litRoom({ id, usualRoom, palette }: ExperienceView): RoomView {
  const lamps = ["Floor lamp", "Corner lamp", "Ceiling"].map((name, index) => ({
    id: name,
    name,
    brightness: 90,
    color: palette[index % palette.length] ?? "#ffb46b",
    offline: false,
  }));
  return { id, name: usualRoom, isRoom: true, lamps, players: [] };
}

function Card({ experience, room }: { experience: ExperienceView; room: string | undefined }): VNode {
  const { ask, open } = useContext(ActionsContext);
  const { name, intention, scene } = experience;
  const art = useMemo(
    () => (scene ? <SceneArt scene={scene} /> : <RoomPicture room={litRoom(experience)} />),
    [experience],
  );
  const play = async (): Promise<void> => {
    const { outcome } = await ask({ text: name, room });
    if (outcome === "started") scrollTo(0, 0);
  };
  return (
    <li class="experience">
      <button
        type="button"
        aria-label={`Preview ${name}`}
        onClick={() => open({ type: "preview", text: name })}
      >
        {art}
        <span>
          <b>{name}</b>
          <small>{intention}</small>
        </span>
      </button>
      <button type="button" class="round" aria-label={`Play ${name}`} onClick={() => void play()}>
        <Icon name="play" />
      </button>
    </li>
  );
}

export const Experiences = ({
  experiences,
  room,
}: {
  experiences: readonly ExperienceView[];
  room: string | undefined;
}): VNode => (
  <Section title="Experiences" aside={<span class="quiet">Open one to preview it</span>}>
    <ul class="experiences">
      {experiences.map((experience) => (
        <Card key={experience.id} experience={experience} room={room} />
      ))}
    </ul>
  </Section>
);
