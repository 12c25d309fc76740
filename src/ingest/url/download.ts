import { lookup } from "node:dns";
import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { EngramError } from "../../errors.ts";
import { readStream } from "../../store/read-stream.ts";
import { INGEST_LIMITS, inMebibytes } from "../limits.ts";
import type { UrlSource } from "../source.ts";
import { isPublicAddress } from "./addresses.ts";
import { refuseOtherSchemes } from "./url-source.ts";

const HEADERS = {
  "user-agent": "engram",
  accept: "text/markdown, text/html, */*;q=0.8",
  "accept-encoding": "gzip, br",
};
const CERTIFICATE_HINT = "If an authority of your own signed it, name that one's file in NODE_EXTRA_CA_CERTS.";
const POLICY = {
  bytes: INGEST_LIMITS.urlBytes as number,
  milliseconds: INGEST_LIMITS.urlMilliseconds as number,
  redirects: INGEST_LIMITS.urlRedirects as number,
  isPublic: isPublicAddress,
};

/** Fetches a URL that the user named. It may be private, but a public server cannot lead to a private one. */
export async function download(
  { url: typed, name }: UrlSource,
  overrides: Partial<typeof POLICY> = {},
): Promise<{ bytes: Buffer; mediaType: string }> {
  const policy = { ...POLICY, ...overrides };
  const failed = (cause: string, hint = "Download it yourself, and ingest the file.") =>
    new EngramError("refused", `${name} cannot be fetched: ${cause}.`, hint);
  const signal = AbortSignal.timeout(policy.milliseconds);
  let wasPublic = false;
  const refusalOf = (address: string) =>
    wasPublic && !policy.isPublic(address) ? failed("it redirects from a public address to a private one") : null;
  try {
    for (let url = new URL(typed), redirects = 0; redirects <= policy.redirects; redirects++) {
      refuseOtherSchemes(url);
      const response = await request(url, signal, refusalOf);
      wasPublic ||= policy.isPublic(response.socket.remoteAddress ?? "");
      const { statusCode = 0, headers } = response;
      if (statusCode === 200) {
        const bytes = await readStream(decompressed(response), policy.bytes);
        if (!bytes) throw failed(`it is larger than ${inMebibytes(policy.bytes)}`);
        // A body with no stated length ends without an error when time runs out.
        signal.throwIfAborted();
        return { bytes, mediaType: headers["content-type"]?.toLowerCase() ?? "" };
      }
      response.destroy();
      if (Math.floor(statusCode / 100) !== 3 || !headers.location) throw failed(`the server answered ${statusCode}`);
      const next = new URL(headers.location, url);
      if (url.protocol === "https:" && next.protocol === "http:") throw failed("it redirects from https to http");
      url = next;
    }
  } catch (error) {
    if (error instanceof EngramError) throw error;
    if (signal.aborted) throw failed(`it took more than ${policy.milliseconds / 1000} seconds`);
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (/CERT|_LEAF_/.test(code)) throw failed(`its certificate was refused (${message})`, CERTIFICATE_HINT);
    throw failed(`the connection failed (${code})`);
  }
  throw failed(`it redirects more than ${policy.redirects} times`);
}

/** Judges the very addresses that the socket is given, so a name cannot resolve one way for the check and another after. */
function request(
  url: URL,
  signal: AbortSignal,
  refusalOf: (address: string) => Error | null,
): Promise<IncomingMessage> {
  const judgedLookup: LookupFunction = (host, options, done) =>
    lookup(host, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === "string" ? [found] : found.map(({ address }) => address);
      done(error ?? addresses.map(refusalOf).find(Boolean) ?? null, found, family);
    });
  return new Promise((resolve, reject) => {
    const literal = url.hostname.replace(/^\[|\]$/g, "");
    const refusal = isIP(literal) ? refusalOf(literal) : null;
    if (refusal) return reject(refusal);
    const get = url.protocol === "https:" ? getHttps : getHttp;
    get(url, { headers: HEADERS, signal, agent: false, lookup: judgedLookup }, resolve).on("error", reject);
  });
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers["content-encoding"]?.toLowerCase() ?? "identity";
  if (encoding === "identity") return response;
  // The stream that is returned carries any error to its reader.
  return pipeline(response, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}
