import { z } from "zod";

const hostField = z.string().transform((text, context) => {
  const hostname = URL.parse(text.includes("://") ? text : `http://${text}`)?.hostname;
  if (hostname && !hostname.includes("*")) return hostname;
  context.addIssue({ code: "custom", message: "write one host name, such as homie.example.org." });
  return z.NEVER;
});

const addressField = z.string().transform((text, context) => {
  const [, bracketed, plain, port] = /^(?:\[([\da-f:]+)\]|([\w.-]+)):(\d{1,5})$/i.exec(text) ?? [];
  const host = bracketed ?? plain;
  if (host && Number(port) <= 65_535) return { host, port: Number(port) };
  context.addIssue({ code: "custom", message: "write an address and a port, such as 127.0.0.1:4446." });
  return z.NEVER;
});

export const serverSections = {
  server: z
    .strictObject({
      /** Names that Homie answers to besides its own, such as a TLS proxy's. */
      allowed_hosts: z.array(hostField).default([]),
      /** Where the listener for `HOMIE_PUBLIC_URL` binds, when a proxy stands in front of it. */
      public_listen: addressField.optional(),
      /** For each token but the owner's. */
      calls_per_minute: z.int().min(1).default(3000),
    })
    .prefault({}),
};
