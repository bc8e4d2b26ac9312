import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestProject } from "vitest/node";
import { installHomeAssistant } from "./install.js";
import { launch } from "./process.js";

declare module "vitest" {
  interface ProvidedContext {
    homeAssistantLauncher: string;
  }
}

/**
 * One Home Assistant serves every test file, one file at a time: a file has it until its request's connection ends.
 * It starts when the first asks, as some need only a browser.
 */
export default async function (project: TestProject) {
  await installHomeAssistant();
  let launched: ReturnType<typeof launch> | undefined;
  let turn: Promise<unknown> = Promise.resolve();
  const launcher = createServer((_, response) => {
    const ended = new Promise((resolve) => response.once("close", resolve));
    turn = turn
      .then(() => (launched ??= launch()))
      .then(
        ({ address }) => response.writeHead(200, { address: JSON.stringify(address) }).flushHeaders(),
        (error: Error) => response.writeHead(500).end(error.message),
      )
      .then(() => ended);
  }).listen(0, "127.0.0.1");
  await once(launcher, "listening");
  project.provide("homeAssistantLauncher", `http://127.0.0.1:${(launcher.address() as AddressInfo).port}`);

  return async () => {
    launcher.close();
    launcher.closeAllConnections();
    await (await launched?.catch(() => undefined))?.stop();
  };
}
