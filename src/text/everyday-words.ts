import { stem } from "./stem.ts";
import { isStopWord } from "./stop-words.ts";

/**
 * Stems of the words that turn up in any request to a coding agent. A small store cannot show that they are common,
 * so this list has to.
 */
const EVERYDAY = new Set(
  `abl about actual add after again ago ahead all allow almost alreadi alway anyth anyway app appli around ask away back
  bad befor best better big bit both bug built call cant case caus chang check clean code come command continu correct
  couldnt creat current data day didnt differ doe doesnt done dont down dure each easi either els end enough error even
  ever everi everyth exampl exist explain fail far feel few figur file find fine finish first fix follow found function
  get give go goe gone good got great guess handl happen hello help hey hi hmm id idea ill implement insid instead isnt
  issu just keep kind know last later leav left less let line littl long look lot made main make may mayb mean method
  minut morn move must name need never new next nice no not noth off ok okay old onc one onli open option order out own
  page part peopl perfect pick place pleas point possibl pretti probabl problem project put quick quit rather read readi
  real realli reason remov result return right run same say second see seem set show side simpl small someon someth
  sometim soon sorri sound start stay step still stop stuff sure take team tell test thank thing think though three
  time today togeth tomorrow took tri turn two until up updat use user valu via wait want week well went whether whole
  without wont work write wrong yeah yep yes yesterday yet`.split(/\s+/),
);

/** Grammar words of the other languages that are written with spaces, and kana that only inflects. */
const FOREIGN_GRAMMAR = new Set(
  `al como con cual cuando de del el en es esta este esto favor hay la las le lo los mas mi para pero por puedes que se
  si sin su un una y ya aber auch auf aus bitte das dem den der des die ein eine einen fur ich im ist kann kannst mit
  nicht noch oder sich sie und von wie wir zu zum au avec ce dans du est et il je les ne nous pas peux pour qui sur une
  da em nao os um uma voce che di per в во да для же и из или к как мне мы на не но о от по с у что это я`.split(/\s+/),
);
const HIRAGANA = /[\u3041-\u3096]/;

export function isEveryday(word: string): boolean {
  return EVERYDAY.has(stem(word)) || isStopWord(word) || /^\d{1,2}$/.test(word) || /^[a-z]$/.test(word);
}

/** The grammar words among those of one passage. A lone `du` or `os` is a command or a module, not French. */
export function grammarAmong(words: string[]): Set<string> {
  const foreign = words.filter((word) => FOREIGN_GRAMMAR.has(word));
  return new Set([...(foreign.length > 1 ? foreign : []), ...words.filter((word) => HIRAGANA.test(word))]);
}
