import { expect, test } from "vitest";
import { ownAddress } from "./own-address.js";

const at = (address: string, internal = false) => [{ address, family: "IPv4" as const, internal }];
const apart = { lo: at("127.0.0.1", true), docker0: at("172.17.0.1"), tailscale0: at("100.70.1.2") };
const machine = { ...apart, eth0: at("10.0.0.5"), wlan0: at("192.168.1.20") };

test.each([
  ["the interface that reaches Home Assistant", "192.168.1.20", "192.168.1.20"],
  ["the home network, when Home Assistant is on this machine", "127.0.0.1", "10.0.0.5"],
  ["the home network, when Home Assistant is in a container", "172.17.0.1", "10.0.0.5"],
  ["the home network, when Home Assistant is reached by VPN", "100.70.1.2", "10.0.0.5"],
])("it is %s", (_, socketAddress, expected) => {
  expect(ownAddress(machine, socketAddress)).toBe(expected);
});

test("with no interface on a home network there is none", () => {
  expect(ownAddress({ ...apart, eth0: at("169.254.3.4") }, "127.0.0.1")).toBeUndefined();
});
