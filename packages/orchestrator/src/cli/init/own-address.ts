import type { NetworkInterfaceInfo } from "node:os";

type Interfaces = Readonly<
  Record<string, readonly Pick<NetworkInterfaceInfo, "address" | "family" | "internal">[] | undefined>
>;

// Containers, virtual machines and VPNs: a speaker is on none of these.
const VIRTUAL =
  /^(docker|br-|veth|virbr|vmnet|vboxnet|hassio|podman|cni|lx[cd]br|u?tun|tap|wg|tailscale|zt|vEthernet)/i;
const PRIVATE = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/;

/** This machine's address on the home network. It sends nothing to find out. */
export function ownAddress(
  interfaces: Interfaces,
  towardsHomeAssistant: string | undefined,
): string | undefined {
  const candidates = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses.flatMap(({ address, family, internal }) =>
      family === "IPv4" && !internal && !address.startsWith("169.254.") && !VIRTUAL.test(name) ? address : [],
    ),
  );
  return (
    candidates.find((address) => address === towardsHomeAssistant) ??
    candidates.find((address) => PRIVATE.test(address))
  );
}
