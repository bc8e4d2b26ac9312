import { z } from "zod";
import { PLAYER } from "../domains/media-player.js";
import { HouseError } from "../hub/errors.js";
import type { State } from "../hub/types.js";
import { type CommandHandler, command, type Request } from "./command.js";
import { epochSeconds } from "./compressed.js";

const flag = z.boolean().optional();
const text = z.string().optional();

const history = command(
  {
    start_time: z.string(),
    end_time: text,
    entity_ids: z.array(z.string()),
    include_start_time_state: flag,
    significant_changes_only: flag,
    minimal_response: flag,
    no_attributes: flag,
  },
  (query, { hub }) => {
    const from = epochSeconds(query.start_time);
    const to = query.end_time ? epochSeconds(query.end_time) : Infinity;
    if (Number.isNaN(from) || Number.isNaN(to))
      throw new HouseError("invalid_format", "Invalid start_time or end_time");
    const row = (state: State, index: number): unknown => {
      const isFull = !query.minimal_response || index === 0;
      return {
        s: state.state,
        ...(isFull &&
          !(query.no_attributes && query.minimal_response) && {
            a: query.no_attributes ? {} : state.attributes,
          }),
        lu: Math.max(from, epochSeconds(state.last_updated)),
      };
    };
    const rowsOf = (id: string): unknown[] => {
      const all = hub.states.history(id);
      const before =
        query.include_start_time_state === false
          ? undefined
          : all.findLast((state) => epochSeconds(state.last_updated) <= from);
      const everyChange = query.significant_changes_only === false && !query.minimal_response;
      const during = all.filter((state, index) => {
        const at = epochSeconds(state.last_updated);
        return at > from && at < to && (everyChange || state.state !== all[index - 1]?.state);
      });
      return [...(before ? [before] : []), ...during].map(row);
    };
    return Object.fromEntries(
      query.entity_ids.map((id) => [id, rowsOf(id)] as const).filter(([, rows]) => rows.length),
    );
  },
);

/** The two media commands are the services of the same names, for one player. */
async function askPlayer(
  service: string,
  needs: number,
  data: { entity_id: string },
  { hub, user }: Request,
): Promise<unknown> {
  const entity = hub.entities.get(data.entity_id);
  if (!entity) throw new HouseError("entity_not_found", "Entity not found");
  if (!entity.supports(needs)) throw new HouseError("not_supported", `Player does not support ${service}`);
  const answers = await hub.services.call("media_player", service, data, hub.bus.newContext(user.id), true);
  return (answers as Record<string, unknown>)[entity.id];
}

const PLACE = { entity_id: z.string(), media_content_id: text, media_content_type: text };

export const READING_COMMANDS: Record<string, CommandHandler> = {
  "history/history_during_period": history,
  "media_player/browse_media": command(PLACE, (data, request) =>
    askPlayer("browse_media", PLAYER.BROWSE_MEDIA, data, request),
  ),
  "media_player/search_media": command(
    { ...PLACE, search_query: z.string(), media_filter_classes: z.array(z.string()).optional() },
    (data, request) => askPlayer("search_media", PLAYER.SEARCH_MEDIA, data, request),
  ),
};
