import { expect, test } from "vitest";
import { bindingFor, localUrl } from "./addresses.js";

test.each([
  ["http://127.0.0.1:4446", { host: "127.0.0.1", port: 4446 }],
  ["http://[::1]:4446", { host: "::1", port: 4446 }],
  ["http://homie.example:8000/links", { host: "0.0.0.0", port: 8000 }],
  // An address that is forwarded here, as to a container.
  ["http://203.0.113.9", { host: "0.0.0.0", port: 80 }],
  ["http://[2001:db8::9]:4446", { host: "::", port: 4446 }],
])("the listener for %s binds to %j", (url, address) => {
  expect(bindingFor(url)).toEqual(address);
});

test("a listener on every interface is reached on loopback", () => {
  expect(localUrl({ host: "0.0.0.0", port: 1 })).toBe("http://127.0.0.1:1");
  expect(localUrl({ host: "::1", port: 1 })).toBe("http://[::1]:1");
});
