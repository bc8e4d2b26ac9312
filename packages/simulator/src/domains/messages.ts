import { type Domain, service } from "../hub/domain.js";
import { field } from "../hub/fields.js";
import { markUsed } from "./values.js";

export const tts: Domain = {
  states: ["unknown"],
  services: {
    speak: service({
      fields: {
        media_player_entity_id: field.texts(),
        message: field.text(),
        cache: field.flag().optional(),
        language: field.text().optional(),
        options: field.object().optional(),
      },
      run(entity, { media_player_entity_id: players, message }, context) {
        markUsed(entity);
        const id = `media-source://tts/${entity.id}?${new URLSearchParams({ message }).toString()}`;
        const data = {
          entity_id: players,
          media_content_id: id,
          media_content_type: "music",
          announce: true,
        };
        return entity.hub.services.call("media_player", "play_media", data, context);
      },
    }),
  },
};

export const notify: Domain = {
  states: ["unknown"],
  attributes: { supported_features: 1 },
  services: {
    send_message: service({
      fields: { message: field.text(), title: field.text().optional() },
      run: markUsed,
    }),
  },
};
