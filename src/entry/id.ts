import { monotonicFactory } from "ulid";

const nextUlid = monotonicFactory();

export function newId(now: number): string {
  return nextUlid(now).toLowerCase();
}
