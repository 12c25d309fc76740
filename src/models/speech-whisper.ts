import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { reasonOf } from "./embedder.ts";
import { speechFiles } from "./speech-files.ts";
import { SpeechProblem } from "./speech-problem.ts";
import type { Listener } from "./speech-windows.ts";

interface Tensor<Data> {
  data: Data;
}

/** The part of Transformers.js that is used. */
interface Engine {
  env: { allowRemoteModels: boolean };
  Tensor: new (type: "int64", data: bigint[], shape: number[]) => unknown;
  pipeline(task: string, folder: string, options: object): Promise<Pipeline>;
}

interface Pipeline {
  processor(samples: Float32Array): Promise<{ input_features: unknown }>;
  tokenizer: { decode(tokens: number[], options: object): string };
  model: {
    (inputs: object): Promise<{ logits: Tensor<Float32Array> }>;
    generate(options: object): Promise<Tensor<BigInt64Array>>;
    generation_config: {
      decoder_start_token_id: number;
      no_timestamps_token_id: number;
      lang_to_id?: Record<string, number>;
      task_to_id?: { transcribe: number };
    };
  };
  dispose(): Promise<void>;
}

const SECONDS_A_TICK = 0.02;
const MOST_TOKENS = 224;
/** On unclear sound, Whisper says one phrase over and over. Within a window, no run this long may come twice. */
const LOOP_TOKENS = 6;
const MOST_THREADS = 8;
/** Whisper's own threshold. It invents words for sound that holds none. */
const SILENT_ABOVE = 0.6;

/** Loads the model in `folder`, and nothing from the network. With no language, that of the first speech is kept. */
export async function withWhisper<T>(
  home: string,
  folder: string,
  language: string | undefined,
  use: (listen: Listener) => Promise<T>,
): Promise<T> {
  const { engine, pipeline } = await load(home, folder).catch((error: unknown) => {
    const hint = "Run `engram uninstall speech`, then install it again.";
    throw new SpeechProblem("io", `the model in ${folder} does not run: ${reasonOf(error)}`, hint);
  });
  try {
    return await use(listenerOf(engine, pipeline, language));
  } finally {
    await pipeline.dispose();
  }
}

async function load(home: string, folder: string): Promise<{ engine: Engine; pipeline: Pipeline }> {
  const { runtime, engine: path } = speechFiles(home);
  const engine: Engine = createRequire(`${runtime}/`)(`${path}/dist/transformers.node.cjs`);
  engine.env.allowRemoteModels = false;
  const intraOpNumThreads = Math.min(MOST_THREADS, Math.ceil(availableParallelism() / 2));
  // An 8-bit encoder mishears words, and whole languages.
  const options = {
    dtype: { encoder_model: "fp32", decoder_model_merged: "q8" },
    session_options: { intraOpNumThreads, logSeverityLevel: 4 },
  };
  return { engine, pipeline: await engine.pipeline("automatic-speech-recognition", folder, options) };
}

function listenerOf({ Tensor }: Engine, { model, processor, tokenizer }: Pipeline, language?: string): Listener {
  const { decoder_start_token_id: start, no_timestamps_token_id: untimed, ...config } = model.generation_config;
  const languages = config.lang_to_id ?? {};
  let languageToken = languages[`<|${language}|>`];
  if (language && languageToken === undefined && language !== "en") {
    const known = Object.keys(languages).map((token) => token.slice(2, -2));
    throw new SpeechProblem(
      "usage",
      `the model does not know the language ${language}`,
      `Use one of ${known.join(", ") || "en"}.`,
    );
  }
  return async (samples) => {
    const { input_features } = await processor(samples);
    // What the model would say first is the language, or that there is no speech. The library looks at neither.
    const { logits } = await model({ input_features, decoder_input_ids: new Tensor("int64", [BigInt(start)], [1, 1]) });
    const score = (token: number): number => logits.data[token] as number;
    const noSpeech = 1 / logits.data.reduce((sum, other) => sum + Math.exp(other - score(untimed - 1)), 0);
    if (noSpeech > SILENT_ABOVE) return [];
    languageToken ??= Object.values(languages).sort((a, b) => score(b) - score(a))[0];
    const opening = [start, languageToken, config.task_to_id?.transcribe].filter((token) => token !== undefined);
    const { data } = await model.generate({
      inputs: input_features,
      decoder_input_ids: opening,
      return_timestamps: true,
      max_new_tokens: MOST_TOKENS,
      no_repeat_ngram_size: LOOP_TOKENS,
    });
    const pieces: (number | number[])[] = [];
    for (const token of Array.from(data, Number).slice(opening.length)) {
      const last = pieces.at(-1);
      if (token > untimed) pieces.push((token - untimed - 1) * SECONDS_A_TICK);
      else if (Array.isArray(last)) last.push(token);
      else pieces.push([token]);
    }
    return pieces
      .map((piece) => (Array.isArray(piece) ? tokenizer.decode(piece, { skip_special_tokens: true }).trim() : piece))
      .filter((piece) => piece !== "");
  };
}
