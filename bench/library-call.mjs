// Times an operation of the library.

import { timeLastCall } from "./last-call.mjs";

const engram = await import("../dist/library/index.js");
const workspace = await engram.openWorkspace();
await timeLastCall((operation, input) => engram[operation](workspace, input));
