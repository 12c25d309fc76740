/** A copy of a JSON value with each text in it changed, except under the `skipped` keys. */
export async function mapTexts<Value>(
  value: Value,
  change: (text: string) => Promise<string>,
  skipped: string[],
): Promise<Value> {
  if (typeof value === "string") return (await change(value)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const fields: [string, unknown][] = [];
  for (const [key, each] of Object.entries(value))
    fields.push([key, skipped.includes(key) ? each : await mapTexts(each, change, skipped)]);
  return (Array.isArray(value) ? fields.map(([, each]) => each) : Object.fromEntries(fields)) as Value;
}
