export type ErrorCode = "usage" | "not_found" | "ambiguous" | "refused" | "unreadable" | "locked" | "io";

/** An expected failure. The message says what failed and where; the hint says what to do. */
export class EngramError extends Error {
  override readonly name = "EngramError";
  readonly code: ErrorCode;
  readonly hint: string | undefined;

  constructor(code: ErrorCode, message: string, hint?: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }
}

/** The code of a failed system call, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
}

/** Runs a file operation, giving undefined when the file or its folder is not there. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Runs a file operation that is only a convenience, so that a read-only folder or a full disk just gives undefined. */
export function unlessFailing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}
