import { generateKeyPairSync, type KeyObject, sign, X509Certificate } from "node:crypto";

// Node can read certificates but not write them, the tests may not need openssl, and no key belongs in git.

function der(tag: number, ...parts: Buffer[]) {
  const body = Buffer.concat(parts);
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const hex = (text: string) => Buffer.from(text, "hex");
const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const objectId = (encoded: string) => der(0x06, hex(encoded));
const commonName = (name: string) =>
  sequence(der(0x31, sequence(objectId("550403"), der(0x0c, Buffer.from(name)))));

const ECDSA_WITH_SHA256 = sequence(objectId("2a8648ce3d040302"));
const VERSION_3 = der(0xa0, der(0x02, hex("02")));
const ALWAYS_VALID = sequence(
  der(0x17, Buffer.from("200101000000Z")),
  der(0x18, Buffer.from("99991231235959Z")),
);
const IS_AUTHORITY = sequence(objectId("551d13"), der(0x04, sequence(der(0x01, hex("ff")))));
const IS_LOOPBACK = sequence(objectId("551d11"), der(0x04, sequence(der(0x87, hex("7f000001")))));

/** A new private authority, and a certificate from it for 127.0.0.1, in PEM. */
export function makeCertificates() {
  const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });
  const [authority, server] = [newKeys(), newKeys()];
  function certify(serial: string, name: string, publicKey: KeyObject, extension: Buffer) {
    const content = sequence(
      VERSION_3,
      der(0x02, hex(serial)),
      ECDSA_WITH_SHA256,
      commonName("Test authority"),
      ALWAYS_VALID,
      commonName(name),
      publicKey.export({ type: "spki", format: "der" }),
      der(0xa3, sequence(extension)),
    );
    const signature = der(0x03, hex("00"), sign("sha256", content, authority.privateKey));
    return new X509Certificate(sequence(content, ECDSA_WITH_SHA256, signature)).toString();
  }
  return {
    authority: certify("01", "Test authority", authority.publicKey, IS_AUTHORITY),
    cert: certify("02", "Test house", server.publicKey, IS_LOOPBACK),
    key: server.privateKey.export({ type: "pkcs8", format: "pem" }),
  };
}
