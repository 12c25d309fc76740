/** Gives postal-mime a standard TextDecoder. Node 20's reads the quotes and euro sign of Windows-1252 as control characters. */
export const standardDecoder = {
  name: "standard-decoder",
  transform: (code, id) =>
    /node_modules[\\/]postal-mime[\\/]/.test(id)
      ? `import { TextDecoder } from "@exodus/bytes/encoding.js";${code}`
      : null,
};
