// Stands in for a transcriber: node fake-transcriber.mjs <log> <behaviour> <sound>
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";

const [log, behaviour, sound] = process.argv.slice(2);
const { ENGRAM_MODEL: model, ENGRAM_LANGUAGE: language } = process.env;
const wav = readFileSync(sound);
const pids = [process.pid];
if (behaviour === "hang") pids.push(spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"]).pid);
const call = {
  model,
  language,
  pids,
  folder: process.cwd(),
  rate: wav.readUInt32LE(24),
  lastChunk: wav.toString("latin1", 36, 40),
};
appendFileSync(log, `${JSON.stringify(call)}\n`);

const words = behaviour === "secret" ? `The token is ghp_${"Zx81Qm4Lp0".repeat(3)}k7Tr2W` : "We chose the walrus.";
const captions = `WEBVTT\n\n00:00.000 --> 00:01.000\n${words}\n`;
if (behaviour === "fail") throw new Error("out of memory");
if (behaviour === "save") writeFileSync("sound.vtt", captions);
console.log(behaviour === "print" || behaviour === "secret" ? captions : "Loading the model");
