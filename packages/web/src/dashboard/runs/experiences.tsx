import type { ExperienceView } from "@homie/core";
import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { ActionsContext } from "../actions.js";
import { Icon } from "../icons.js";
import { Section } from "../pieces.js";
import { SceneArt } from "../rooms/screen-art.js";

const DUSK = ["#35205c", "#c2603f"];

function Card({ experience, room }: { experience: ExperienceView; room: string | undefined }): VNode {
  const { ask, open } = useContext(ActionsContext);
  const { name, intention, scene, palette } = experience;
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
        <SceneArt scene={scene} palette={scene ? [] : [...palette, ...DUSK]} />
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
