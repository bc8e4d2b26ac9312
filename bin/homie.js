#!/usr/bin/env node
import module from "node:module";

// Node 22 and later keep compiled code between starts.
module.enableCompileCache?.();

const { main } = await import("@homie/orchestrator");
await main(process.argv);
