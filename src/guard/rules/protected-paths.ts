import { baseName, below, type Site } from "../paths.ts";

type PathTest = (path: string, site: Site) => boolean;

const TEMPLATE = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:\.|$)/i;
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|md)$/i;
const PUBLIC_PEM = /(?:^|[._-])(?:pub|public|pubkey|cert|cacert|ca|chain|fullchain|bundle|csr)\.(?:pem|key)$/i;

export const isEnvFile: PathTest = (path) => {
  const name = baseName(path);
  return /^\.env(?:$|[.*])|\.env$/i.test(name) && !TEMPLATE.test(name) && !SOURCE_FILE.test(name);
};

export const isPrivateKey: PathTest = (path) =>
  /\.(?:pem|key|p12|pfx)$|\/id_(?:rsa|dsa|ecdsa|ed25519|\*)$|\/\.ssh\/(?:id_[\w-]+|\*)$/i.test(path) &&
  !PUBLIC_PEM.test(baseName(path));

/** The folders above the work tree do not count, and neither does source code that handles secrets. */
export const isInSecrets: PathTest = (path, { workTree }) =>
  /(?:^|\/)\.?secrets(?:\/|$)/i.test(below(workTree, path) ?? path) &&
  !SOURCE_FILE.test(path) &&
  !TEMPLATE.test(baseName(path));

export const isInGnupg: PathTest = (path) => /\/\.gnupg(?:\/|$)/i.test(path);

export const isConfigToml: PathTest = (path) => /\/config\.toml$/i.test(path);

export const isClaudeSettings: PathTest = (path) => /\/\.claude\/settings(?:\.local|\*)?\.json$/i.test(path);

export const isAuthorizedKeys: PathTest = (path) => /\/authorized_keys2?$/i.test(path);

/** What proves who the user is, and has no business on any other machine. */
export const isPersonalCredential: PathTest = (path, site) =>
  isInGnupg(path, site) ||
  /\/\.(?:ssh|aws)$|\/\.ssh\/(?![^/]*\.pub$|known_hosts|config$|authorized_keys)[^/]+$/i.test(path) ||
  /\/\.(?:aws\/credentials|netrc|git-credentials|pypirc)$/i.test(path);

export const holdsSecrets: PathTest = (path, site) =>
  [isEnvFile, isPrivateKey, isInSecrets, isPersonalCredential].some((test) => test(path, site)) ||
  /\/\.(?:npmrc|kube\/config|docker\/config\.json)$|^\/etc\/shadow$/i.test(path);
