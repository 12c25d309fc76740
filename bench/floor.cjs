// The least that any always-fresh reader must do: start Node, list the folder, stat each file.
const { lstatSync, readdirSync } = require("node:fs");

const folder = `${process.cwd()}/.engram/engrams/`;
for (const name of readdirSync(folder)) lstatSync(folder + name);
