import { HomieError } from "@homie/core";
import type { Finding } from "../doctor/finding.js";

export interface Choice {
  value: string;
  label: string;
  hint?: string;
}

export interface Questions {
  /** `fault` gives what is wrong with an answer. */
  text(message: string, initial?: string, fault?: (answer: string) => string | undefined): Promise<string>;
  /** Never shown. May be blank. */
  secret(message: string): Promise<string>;
  confirm(message: string, initial: boolean): Promise<boolean>;
  /** The first answer on offer is `none`, so that Enter alone chooses nothing. */
  one(message: string, choices: readonly Choice[], none: string): Promise<string | undefined>;
  some(message: string, choices: readonly Choice[]): Promise<string[]>;
}

export interface Dialogue {
  /** Absent when there is nobody to ask. */
  ask?: Questions;
  tell(finding: Finding): void;
  /** Something that may take a few seconds. */
  begin(text: string): void;
  show(title: string, lines: readonly string[]): void;
  end(text: string): void;
}

export const cancelled = (): HomieError =>
  new HomieError("cancelled", 'Set-up was stopped. Run "homie init" to go through it again.');

/** For a script: plain lines, or none. */
export const unattended = (write: (line: string) => void): Dialogue => ({
  tell: ({ status, text }) => write(status === "ok" ? text : `${status}: ${text}`),
  begin: write,
  show: (title, lines) => write([`${title}:`, ...lines].join("\n  ")),
  end: write,
});
