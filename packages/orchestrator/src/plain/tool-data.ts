import { HomieError } from "@homie/core";
import { z } from "zod";
import type { ToolAnswer } from "../agents/tool-client.js";

const failure = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

export const errorIn = ({ data }: ToolAnswer): { code: string; message: string } | undefined =>
  failure.safeParse(data).data?.error;

/** A tool's data, or its refusal thrown. */
export function dataIn<Schema extends z.ZodType>(answer: ToolAnswer, schema: Schema): z.output<Schema> {
  const error = errorIn(answer);
  if (error) throw new HomieError(error.code, error.message);
  return schema.parse(answer.data);
}
