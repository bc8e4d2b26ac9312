#!/usr/bin/env node
import module from "node:module";
import { setFlagsFromString } from "node:v8";

// Loading modules makes V8 grow its young heap by some 20 MB, which a mostly idle server never needs.
setFlagsFromString("--semi-space-growth-factor=1");
// Node 22 and later keep compiled code between starts.
module.enableCompileCache?.();

const { main } = await import("../dist/homie-mcp.js");
await main(process.argv);
