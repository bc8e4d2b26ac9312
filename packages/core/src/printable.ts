/** For a terminal. Names and agents' words come from outside, and must not move the cursor, retitle it or reverse a line. */
export const printable = (text: string): string =>
  text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
