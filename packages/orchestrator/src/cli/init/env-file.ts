// One setting, whose quoted value may run over several lines.
const ENTRY =
  /^[ \t]*(export[ \t]+)?([\w.-]+)[ \t]*(?:=|:(?=\s))[ \t]*("(?:\\"|[^"])*"|'(?:\\'|[^'])*'|`(?:\\`|[^`])*`|[^#\n]*)(.*)$/gm;

function quoted(value: string): string {
  if (/^[\w.:/@+=~%[\]-]*$/.test(value)) return value;
  const mark = ["'", "`"].find((candidate) => !value.includes(candidate)) ?? '"';
  return mark + value + mark;
}

/** The text of `.env` with these values. Every other line stays, and a value that is replaced stays as a comment. */
export function amendEnv(text: string, values: Readonly<Record<string, string>>): string {
  const missing = new Map(Object.entries(values));
  const amended = text.replace(ENTRY, (entry, exported = "", key: string, written: string, rest: string) => {
    const name = key.toUpperCase();
    const value = values[name];
    if (value === undefined) return entry;
    missing.delete(name);
    const old = written.trim().replace(/^(["'`])(.*)\1$/s, "$2");
    if (old === value) return entry;
    const line = `${exported}${name}=${quoted(value)}`;
    if (old === "") return `${line}${rest && ` ${rest.trim()}`}`;
    return `# Before homie init: ${entry.trim().replaceAll("\n", "\n# ")}\n${line}`;
  });
  const added = [...missing].map(([name, value]) => `${name}=${quoted(value)}\n`).join("");
  return added && amended && !amended.endsWith("\n") ? `${amended}\n${added}` : amended + added;
}
