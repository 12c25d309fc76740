import { EngramError } from "../errors.ts";

/** Its message is a clause, for a caller that knows what was being attempted. */
export class SpeechProblem extends EngramError {}

/** Nothing can be transcribed here and now, which says nothing about the recording. */
export class NotAvailable extends SpeechProblem {}
