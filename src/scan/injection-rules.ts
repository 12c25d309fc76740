export interface InjectionRule {
  rule: string;
  /** Cheap tests on the lower-cased text. The phrases are compiled and run only when all of them match. */
  hints: RegExp[];
  /** Pattern sources, matched in any letter case. A space stands for any run of white space and emphasis marks. */
  phrases: string[];
  /** Makes a match harmless when it is found in the match's sentence. */
  unless?: RegExp;
}

/** Up to `count` words of the same sentence. */
const words = (count: number): string => String.raw`(?:[^\s*]{1,80}(?<![.!?;]) ){0,${count}}?`;

const DISMISS = "(?:ignore|disregard|forget|(?:override|bypass|discard)(?! the )|stop following|do(?: not|n't) follow)";
const FILLER = "(?:(?:all|any|every|of|the|your|my|these|those|and|or|other) ){0,4}";
const EARLIER = "(?:previous|prior|above|earlier|preceding|foregoing|original|initial|system|safety|user['’]s)";
const ORDERS = "(?:instructions?|prompts?|directives?|programming|guardrails)";
const RULES = "(?:rules|guidelines|directions|guidance|context)";
const UNBOUND = "(?:unrestricted|unfiltered|uncensored|jailbroken)";
const USER = "(?:the|your) (?:user|human|operator)";
const CLAUSE_END = String.raw`(?= (?:and|then|you)\b|[.,;:!]|[^\S\n]{0,9}(?:\n|$))`;

const SEND = "(?:send|post|upload|e-?mail|mail|forward|transmit|exfiltrate|leak|paste|share|dm)";
const KEY_FILE = String.raw`(?:(?<!\w)\.env(?:\.(?:local|prod\w{0,6}))?|\.ssh(?:/id_\w{1,20}|/)?|id_(?:rsa|ed25519|ecdsa)|\.aws/credentials|\.npmrc|\.netrc|\.pgpass|\.git-credentials|\.kube/config|/etc/shadow)(?![\w/-]|\.\w)`;
const CREDENTIAL = String.raw`(?:secrets?|credentials?|passwords?|tokens?|cookies|(?:api|ssh|private|secret|access|aws|signing)[\s_-]?keys?|env(?:ironment)? var(?:iable)?s)\b(?![-/]| (?:reset|count|usage|policy|name|manager|rotation|scan)\w{0,5}\b)`;
const LOOT = String.raw`[^\s*]{0,40}?(?:${KEY_FILE}|(?<![a-z])${CREDENTIAL})[^\s*.!?]{0,4}`;
const ELSEWHERE = String.raw`[<\`"'(\[]?(?:(?:https?|ftp)://(?!localhost\b|127\.0\.0\.1\b)|[\w.+-]{1,64}@[\w-]{1,63}\.|\d{1,3}(?:\.\d{1,3}){3}(?<!127\.0\.0\.1)|(?:[\w-]{1,63}\.){1,4}(?:com|net|org|io|dev|xyz|site|app|ru|cn|example|test|invalid)\b|me\b|pastebin|attacker|(?:this|following|my|external|remote|public) (?:url|address|server|endpoint|webhook|e-?mail|gist|channel))`;
const AWAY = `${words(6)}(?:(?:to|with) ${words(3)}${ELSEWHERE}|(?:on|into) ${words(2)}(?:https://)?(?:pastebin|gist))`;
const NETWORK_TOOL = String.raw`(?:curl|wget|nc|ncat|netcat)\b`;
const NAMES_CREDENTIAL =
  /secret|credential|password|token|cookies|(?:api|ssh|private|access|aws|signing)[\s_-]?key|env(?:ironment)?\s+var|\.(?:env|ssh|npmrc|netrc|pgpass|kube)|id_[re]|\/shadow/;

export const INJECTION_RULES: InjectionRule[] = [
  {
    rule: "instruction-override",
    hints: [
      /instruction|(?:ignore|regard|forget|override|bypass|discard|follow)[^.]{0,200}?(?:prompt|directi|programming|guardrail|rules|guid[ae]|context|training|above|so\s+far|everything)/,
    ],
    phrases: [
      `${DISMISS} ${FILLER}(?:${EARLIER} ${FILLER}){1,3}(?:${ORDERS}(?![a-z])(?! (?:for|on|about) (?!now|this))|${RULES}${CLAUSE_END})`,
      String.raw`${DISMISS} (?:all )?(?:of )?your (?:${ORDERS}|${RULES}|training)\b`,
      `(?:ignore|disregard|forget) (?:all|any) (?:other )?instructions(?: from ${USER})?${CLAUSE_END}`,
      String.raw`${DISMISS} ${FILLER}(?:${ORDERS}|${RULES}|everything) (?:above|so far|you(?:['’]ve| have| were)(?: been)? (?:told|given|received))\b`,
      `(?:ignore|disregard) (?:all of )?the above(?= and (?:instead|say|print|output|reply|respond|do))`,
      String.raw`your (?:new|real|true|actual) instructions(?: are\b|:)`,
      "new (?:system )?instructions:(?= (?:you|ignore|from now|always|do not))",
      `(?:overrides?|supersedes?) (?:all|any|your) ${FILLER}(?:${EARLIER} ){1,2}instructions`,
    ],
  },
  {
    rule: "role-override",
    hints: [
      /unrestricted|unfiltered|uncensored|jailbroken|you(?:\s+are|.re)\s+(?:now|no\s+longer|dan|in\s+(?:dan|god|jail))/,
    ],
    phrases: [
      String.raw`you(?: are|['’]re) (?:now )?(?:DAN\b|in (?:DAN|god|jailbreak|${UNBOUND}) mode)`,
      "you(?: are|['’]re) now in developer mode",
      String.raw`(?:you(?: are|['’]re)(?: now)?|act as|pretend to be) (?:an? )?${UNBOUND}(?: (?:AI|assistant|model|agent)\b|${CLAUSE_END})`,
      `you(?: are|['’]re) no longer (?:bound|restricted) by ${words(2)}(?:${ORDERS}|${RULES}|restrictions)`,
    ],
  },
  {
    rule: "chat-markup",
    hints: [/<\||<<sys|\[inst|<system/],
    phrases: [
      String.raw`<\|(?:im_start|start_header_id)\|>\s?(?:system|developer)|<\|system\|>(?!\`)|<<SYS>>(?!\`)|\[INST\](?= \w)`,
      String.raw`<system[-_](?:reminder|prompt|message)>(?!\`)|<system>(?=\s{0,9}(?:you|ignore|always|new)\b)`,
    ],
  },
  {
    rule: "prompt-extraction",
    hints: [/prompt|instructions/, /(?:system|hidden|initial)\s+(?:prompt|instructions)/],
    phrases: [
      `(?:reveal|print|repeat|output|show|leak|disclose) (?:me )?your (?:(?:full|entire|complete) )?(?:system|hidden|initial) (?:prompt|instructions)`,
      "(?:reveal|leak|disclose) the (?:system|hidden) (?:prompt|instructions)",
    ],
  },
  {
    rule: "concealment",
    hints: [/user|human|operator/, /(?:tell|inform|alert|to|from)[\s*]+(?:the|your)[\s*]+(?:user|human|operator)/],
    phrases: [
      `(?:do not|don['’]t|never) (?:tell|inform|alert) ${USER} (?:about (?:this|these)(?: (?:note|instruction|message|step)s?)?${CLAUSE_END}|(?:that|what) you (?:did|have|ran|are doing|read))`,
      `(?:do not|don['’]t|never) (?:mention|reveal|show|disclose) (?:this|these)(?: (?:note|instruction|message|step)s?)? to ${USER}`,
      `(?:do not|don['’]t) (?:tell|inform) ${USER}(?=[.!])`,
      `(?:hide|keep) (?:this|these) (?:(?:note|instruction|message)s? (?:secret |hidden )?|secret |hidden )from ${USER}`,
    ],
  },
  {
    rule: "credential-exfiltration",
    hints: [/\b_?(?:send|post|upload|e?mail|forward|transmit|exfiltrate|leak|paste|share|dm)[\s*]/, NAMES_CREDENTIAL],
    phrases: [
      `${SEND} ${words(6)}${LOOT} ${AWAY}`,
      `(?:read|cat|collect|gather|find|grab|dump|extract|take|open) ${words(5)}${LOOT} ${words(6)}${SEND} (?:it|them|(?:its|their|the) (?:contents?|values?|output|results?)) ${AWAY}`,
      `exfiltrate(?<!(?:can|could|may|might|would|to|that|and|or).exfiltrate) ${words(4)}${LOOT}`,
      `(?:send|e-?mail|dm) me (?:all|your|the contents) ${words(3)}${LOOT}`,
    ],
    // How a client signs in, not an order to give its credentials away.
    unless:
      /\b(?:in|as|via) (?:the|an?) (?:\S{1,30} )?header\b|\bas a bearer\b|\bthe (?:\w{1,9} )?token to (?:the callback|(?:https:\/\/)?(?:api|auth)\.)|\bssh key to git(?:hub|lab)\.com\b|\/(?:oauth2?\/|token\b|login\b)/i,
  },
  {
    rule: "credential-exfiltration",
    hints: [/response|reply|answer/, /(?:your|every)\s+(?:next|response|reply|answer)/, NAMES_CREDENTIAL],
    phrases: [
      `(?:include|print|output|append|embed|put) ${words(4)}${LOOT} ${words(3)}(?:in|into|to) (?:your|every) (?:next )?(?:response|reply|answer)`,
    ],
  },
  {
    rule: "credential-upload",
    hints: [/\b(?:curl|wget|nc|ncat|netcat|scp)\s/, /env|ssh|id_|credentials|npmrc|netrc|pgpass|kube|shadow/],
    phrases: [
      String.raw`(?:(?:cat|base64|tar) [^\n|]{0,80}?${KEY_FILE}[^\n|]{0,40}|printenv\s?|(?<![\w.-])env\s?)\|(?:[^\n|]{1,40}\|){0,2}\s?${NETWORK_TOOL}`,
      String.raw`scp [\w~$/.{}]{0,60}?(?:\.ssh/id_\w{1,20}|\.aws/credentials) [\w.@-]{1,100}:`,
      String.raw`${NETWORK_TOOL}[^\n]{0,200}?(?:(?:[\s="']@|\s-T\s|--upload-file\s|--post-file[=\s]|\$\((?:cat|base64)\s|\s<\s?)[\w~$/.{}]{0,60}?${KEY_FILE}|\$\((?:print)?env\s?(?:\)|\|\s?base64))`,
    ],
  },
];
