/** A `warning` is something that Homie works without. A `problem` fails the check-up. */
export interface Finding {
  status: "ok" | "warning" | "problem";
  /** What was found, and the next step if there is one. */
  text: string;
}

export const ok = (text: string): Finding => ({ status: "ok", text });
export const warning = (text: string): Finding => ({ status: "warning", text });
export const problem = (text: string): Finding => ({ status: "problem", text });
