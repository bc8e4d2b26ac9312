import { codeOf, messageOf, Store, seconds, systemClock } from "@homie/core";
import { Budget, nothingSpent } from "../../brains/claude/budget.js";
import { homieConfig } from "../../config.js";
import type { HomieSettings } from "../../settings.js";
import { type Finding, ok, problem } from "./finding.js";

const ANSWER_LIMIT_MS = seconds(20);

/** Asks for one token, which proves the key, the credit and the model's name at once. */
export async function checkClaude({ anthropicKey, anthropicUrl, model }: HomieSettings): Promise<Finding[]> {
  if (!anthropicKey) return [ok("The built-in brain plans. Set ANTHROPIC_API_KEY for Claude to.")];
  // A header that cannot be sent is quoted in the error, and this one is a secret.
  if (!/^[!-~]+$/.test(anthropicKey))
    return [problem("ANTHROPIC_API_KEY has a space or an odd character in it. Copy it again.")];
  const [{ Model }, { DEFAULT_MODEL }] = await Promise.all([
    import("../../brains/claude/model.js"),
    import("../../brains/claude/claude-brain.js"),
  ]);
  const name = model ?? DEFAULT_MODEL;
  const store = new Store(":memory:");
  const signal = AbortSignal.timeout(ANSWER_LIMIT_MS);
  try {
    const budget = new Budget(store, homieConfig.parse({}).model, () => "today");
    await new Model({ apiKey: anthropicKey, baseUrl: anthropicUrl, clock: systemClock, budget }).ask(
      { model: name, max_tokens: 1, messages: [{ role: "user", content: "Hello" }] },
      nothingSpent(),
      signal,
    );
    return [ok(`Claude answers, as ${name}.`)];
  } catch (error) {
    const cause =
      signal.aborted && codeOf(error) !== "model_failed" ? "it did not answer in time" : messageOf(error);
    return [problem(`Cannot use Claude: ${cause}. The built-in brain plans until that is put right.`)];
  } finally {
    store.close();
  }
}
