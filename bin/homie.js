#!/usr/bin/env node
import module from "node:module";
import { setFlagsFromString } from "node:v8";

// As in homie-mcp.js: a mostly idle server has no use for a larger young heap.
setFlagsFromString("--semi-space-growth-factor=1");
// Node 22 and later keep compiled code between starts.
module.enableCompileCache?.();

const { main } = await import("../dist/homie.js");
await main(process.argv);
