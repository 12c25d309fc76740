/** Yes or no, in the spellings people use. */
export function readSwitch(text: string): boolean | undefined {
  if (/^(?:true|yes|on|y|1)$/i.test(text)) return true;
  return /^(?:false|no|off|n|0)$/i.test(text) ? false : undefined;
}
