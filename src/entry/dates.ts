const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /[T ,]+(?:at )?(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([AP]M)? ?(?:Z|UTC|GMT)?(?: ?([+-]\d\d)(?::?(\d\d))?)?$/i;
/** As engram writes it, on a day that every month has. */
const CANONICAL = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const RELATIVE = /^\+?(\d{1,4}(?! ?y)|\d{1,3}) ?([hdwmy])$/i;
const HOURS_IN = { h: 1, d: 24, w: 7 * 24, m: 30 * 24, y: 365 * 24 };
const LONGEST_DATE = 60;

export const DAY_MS = 86_400_000;

export type DateReading = { iso: string } | { error: string };

const NOT_A_DATE = { error: "is not a date such as 2027-06-01 or 2027-06-01T09:30:00Z" };

/** Reads a date as people type it. A time without a zone is UTC, so that every teammate reads the same instant. */
export function readDate(text: string): DateReading {
  if (text.length > LONGEST_DATE) return NOT_A_DATE;
  if (CANONICAL.test(text)) return { iso: text };
  const time = TIME.exec(text);
  const day = readDay(time ? text.slice(0, time.index) : text);
  if (!Array.isArray(day)) return day;
  const [, hours = "0", minutes = "0", seconds = "0", fraction = "", half, zoneHours = "0", zoneMinutes = "0"] =
    time ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : Number(hours);
  const [year, month, date] = day;
  const milliseconds = Number(fraction.padEnd(3, "0").slice(0, 3));
  const local = new Date(Date.UTC(year, month - 1, date, hour, Number(minutes), Number(seconds), milliseconds));
  // Date.UTC rolls 30 February over into March.
  const exists = local.getUTCFullYear() === year && local.getUTCMonth() === month - 1 && local.getUTCDate() === date;
  if (!exists || Number(hours) > 23 || Number(minutes) > 59 || Number(seconds) > 59) return NOT_A_DATE;
  const zone = (Math.abs(Number(zoneHours)) * 60 + Number(zoneMinutes)) * (zoneHours.startsWith("-") ? -1 : 1);
  const instant = new Date(local.getTime() - zone * 60_000);
  return Math.abs(zone) < 24 * 60 && instant.getUTCFullYear() <= 9999 ? { iso: instant.toISOString() } : NOT_A_DATE;
}

/** Like `readDate`, and also a span from `now`: 12h, 90d, 6w, 3m, 1y. */
export function readDateOrSpan(text: string, now: number): DateReading {
  const [, count, unit] = RELATIVE.exec(text) ?? [];
  if (!unit) return readDate(text);
  const hours = Number(count) * HOURS_IN[unit.toLowerCase() as keyof typeof HOURS_IN];
  return { iso: new Date(now + hours * 3_600_000).toISOString() };
}

function readDay(text: string): [year: number, month: number, date: number] | { error: string } {
  const pieces = text
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "")
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, "")
    .split(/[-/., ]+/);
  const [first = "", second = "", third = ""] = pieces;
  if (pieces.length !== 3) return NOT_A_DATE;
  if (/^\d{4}$/.test(first)) return [Number(first), monthNumber(second), Number(third)];
  if (!/^\d{4}$/.test(third)) return NOT_A_DATE;
  const monthFirst = Number.isNaN(Number(first)) || Number(second) > 12;
  if (monthFirst) return [Number(third), monthNumber(first), Number(second)];
  if (Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) {
    return { error: `is ambiguous: in ${text} either number could be the month, so write it as year-month-day` };
  }
  return [Number(third), monthNumber(second), Number(first)];
}

function monthNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  return text.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(text.toLowerCase())) + 1;
}
