import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { EngramError, unlessMissing } from "../errors.ts";
import { hasPackage } from "./runtime-package.ts";

/** Installed on demand. Version 4 needs an ONNX runtime that uploads telemetry. */
export const ENGINE = { name: "@huggingface/transformers", version: "3.8.1" };

export const WHISPER_SIZES = ["tiny", "base", "small"];
/** The only size that engram is tested with. */
export const DEFAULT_WHISPER = { size: "tiny", megabytes: 65 };

export const WHISPER_FILES = [
  "config.json",
  "generation_config.json",
  "preprocessor_config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "onnx/encoder_model.onnx",
  "onnx/decoder_model_merged_quantized.onnx",
];

/** Where speech keeps what it installed, and what it heard. */
export function speechFiles(home: string) {
  const folder = join(home, "models", "speech");
  const runtime = join(folder, "runtime");
  return {
    folder,
    runtime,
    engine: join(runtime, "node_modules", ENGINE.name),
    /** Holds the path of the model that was installed last. */
    chosen: join(folder, "chosen"),
    transcripts: join(home, "cache", "transcripts"),
  };
}

export function hasEngine(home: string): boolean {
  return hasPackage(speechFiles(home).runtime, ENGINE);
}

export function canTranscribe(home: string, model: string): boolean {
  return hasEngine(home) && holdsWhisper(model);
}

export function chosenModel(home: string): string | undefined {
  return unlessMissing(() => readFileSync(speechFiles(home).chosen, "utf8"));
}

export function holdsWhisper(folder: string): boolean {
  return WHISPER_FILES.every((file) => existsSync(join(folder, file)));
}

/** The folder that `--model` means. That of a size may not exist yet. */
export function whisperFolder({ home, cwd }: { home: string; cwd: string }, model: string): string {
  if (WHISPER_SIZES.includes(model)) return join(speechFiles(home).folder, model);
  const folder = resolve(cwd, model);
  if (holdsWhisper(folder)) return folder;
  const hint = `Name one of ${WHISPER_SIZES.join(", ")}, or a folder with ${WHISPER_FILES.join(", ")}.`;
  throw new EngramError("not_found", `${model} is not a Whisper model.`, hint);
}
