import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { RUNTIME, semanticFiles } from "../../src/models/semantic-files.ts";
import { writeFiles } from "./folders.ts";

const SYNONYMS = [
  ["car", "automobile", "vehicle"],
  ["dog", "puppy", "hound"],
  ["deploy", "ship", "release"],
  ["money", "cash", "payment"],
];

/** Has ONNX Runtime's interface, and runs a model that is a table of one vector for each token. It logs each run. */
const TABLE_RUNTIME = `
const { appendFileSync, readFileSync } = require("node:fs");
exports.Tensor = class { constructor(type, data) { this.data = data; } };
exports.InferenceSession = {
  async create(path) {
    const table = JSON.parse(readFileSync(path, "utf8"));
    return {
      inputNames: ["input_ids", "attention_mask"],
      async run({ input_ids }) {
        appendFileSync(__dirname + "/runs", ".");
        return { last_hidden_state: { data: new Float32Array([...input_ids.data].flatMap((id) => table[id])) } };
      },
    };
  },
};`;

/** The files of a model that knows only that the words in each group mean the same. */
export function tinyModel(groups = SYNONYMS) {
  const words = ["[UNK]", ...groups.flat()];
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "Lowercase" },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: { type: "WordPiece", unk_token: "[UNK]", vocab: Object.fromEntries(words.map((word, id) => [word, id])) },
  };
  const table = words.map((word) => groups.map((group) => Number(group.includes(word))));
  return { "tokenizer.json": JSON.stringify(tokenizer), "model.onnx": JSON.stringify(table) };
}

const runtimeFolder = (home) => join(semanticFiles(home).runtime, "node_modules", RUNTIME.name);

export function installTableRuntime(home) {
  writeFiles(runtimeFolder(home), { "package.json": JSON.stringify(RUNTIME), "index.js": TABLE_RUNTIME });
}

/** Turns search by meaning on in a project, with a tiny model. */
export function installTinyModel({ base, home, ok }, groups) {
  installTableRuntime(home);
  writeFiles(join(base, "model"), tinyModel(groups));
  return ok("install", "semantic", "--model", join(base, "model"), "--yes");
}

/** How many texts were embedded while `work` ran. */
export function textsEmbedded({ home }, work) {
  const log = join(runtimeFolder(home), "runs");
  rmSync(log, { force: true });
  work();
  return existsSync(log) ? readFileSync(log).length : 0;
}
