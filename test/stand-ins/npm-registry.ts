import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface Published {
  /** As in its package.json. */
  manifest: { name: string; version: string } & Record<string, unknown>;
  archive: Buffer;
  /** Served in its place, under the archive's own checksum. */
  swapped?: Buffer;
}

/** The part of an npm registry that the real npm needs to fetch a package, and its search. It closes with the test. */
export async function startRegistry(published: Published[] = [], searchAnswer: unknown = { objects: [] }) {
  const requests: { path: string; authorization?: string }[] = [];
  const pathOf = ({ manifest }: Published) => `/${manifest.name}/-/${manifest.version}.tgz`;

  function answer(path: string): string | Buffer | undefined {
    if (path.startsWith("/-/v1/search?"))
      return typeof searchAnswer === "string" ? searchAnswer : JSON.stringify(searchAnswer);
    const file = published.find((each) => pathOf(each) === path);
    if (file) return file.swapped ?? file.archive;
    const releases = published.filter(({ manifest }) => `/${manifest.name}` === path);
    const latest = releases.at(-1)?.manifest;
    const versions = releases.map((each) => {
      const integrity = `sha512-${createHash("sha512").update(each.archive).digest("base64")}`;
      return [each.manifest.version, { ...each.manifest, dist: { tarball: url + pathOf(each), integrity } }];
    });
    return (
      latest &&
      JSON.stringify({
        name: latest.name,
        "dist-tags": { latest: latest.version },
        versions: Object.fromEntries(versions),
      })
    );
  }

  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url ?? "");
    requests.push({ path, authorization: request.headers.authorization });
    const body = answer(path);
    response.writeHead(body ? 200 : 404).end(body ?? '{"error":"Not found"}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, env: { npm_config_registry: url } };
}
