import { expect, test } from "vitest";
import { readDate, readDateOrSpan } from "../../src/entry/dates.ts";

test.each([
  ["2027-06-01", "2027-06-01T00:00:00.000Z"],
  ["2028-02-29T09:30:00.5Z", "2028-02-29T09:30:00.500Z"],
  ["2027-06-01 09:30", "2027-06-01T09:30:00.000Z"],
  ["2027-06-01T09:30:00-03:30", "2027-06-01T13:00:00.000Z"],
  ["June 1st, 2027 12:05 AM", "2027-06-01T00:05:00.000Z"],
  ["25.06.2027", "2027-06-25T00:00:00.000Z"],
  ["6/25/2027", "2027-06-25T00:00:00.000Z"],
])("%s is %s", (text, iso) => expect(readDate(text)).toEqual({ iso }));

test.each([
  "2027-02-29",
  "2027-13-01",
  "2027-06-01T25:00",
  "2027-06-01 25:00 PM",
  "2027-06-01T10:00+99:00",
  "9999-12-31T23:00-05:00",
  "1/2/27",
  "soon",
  "90d",
])("%s is not a date", (text) => expect(readDate(text).error).toMatch(/not a date/));

test("a day and month that could be swapped are not guessed", () => {
  expect(readDate("03/04/2025").error).toMatch(/ambiguous/);
});

test.each([
  ["12h", "1970-01-01T12:00:00.000Z"],
  ["90d", "1970-04-01T00:00:00.000Z"],
  ["2w", "1970-01-15T00:00:00.000Z"],
  ["1Y", "1971-01-01T00:00:00.000Z"],
])("the span %s ends at %s", (text, iso) => expect(readDateOrSpan(text, 0)).toEqual({ iso }));
