import type { ImageCard } from "@homie/core";
import type { VNode } from "preact";
import { Linear } from "../draw/paint.js";
import { Text } from "../draw/text.js";
import type { CardProps } from "./card.js";

export function Picture({ card: { src, caption }, box }: CardProps<ImageCard>): VNode {
  const [x, bottom] = [box.x + box.width / 2, box.y + box.height];
  if (!src)
    return (
      <Text x={x} y={box.y + box.height / 2} size={88} anchor="middle">
        No image
      </Text>
    );
  return (
    <>
      <image {...box} href={src} preserveAspectRatio="xMidYMid slice" opacity={0.14} />
      <image {...box} href={src} />
      {caption && (
        <Linear
          stops={[
            [0, "#000", 0],
            [1, "#000", 0.8],
          ]}
        >
          <rect {...box} y={bottom - 280} height={280} />
        </Linear>
      )}
      <Text x={x} y={bottom - 90} size={64} width={box.width - 120} anchor="middle" face="medium">
        {caption}
      </Text>
    </>
  );
}
