/** What a caller may touch. It narrows the home's policy and never widens it. Absent means no limit. */
export interface Scope {
  readOnly?: boolean;
  /** Device categories, such as `light`. An empty list allows no device. */
  categories?: readonly string[];
  /** Room names or ids. */
  rooms?: readonly string[];
  /** The ids that it may change, and the members of those that are groups. It does not limit reads. */
  entities?: readonly string[];
  /** It works for a pack: it cannot get others to act for it, or leave anything saved for them. */
  devicesOnly?: boolean;
}

/** Who is asking. It comes from a token or from the runtime, never from the request's own words. */
export interface Caller {
  /** For the audit log. A seat's name, if `kind` is `seat`. */
  name: string;
  /** Only a `person` may approve, through MCP elicitation. The owner's token may sit in an agent's hands. */
  kind: "owner" | "person" | "client" | "seat";
  scope: Scope;
  /** The name of whoever one of Homie's own agents is acting for. */
  actsFor?: string;
}

export const callerName = ({ name, actsFor }: Pick<Caller, "name" | "actsFor">): string =>
  actsFor ? `${name} for ${actsFor}` : name;

export const OWNER: Caller = { name: "owner", kind: "owner", scope: {} };
