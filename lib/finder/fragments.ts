// Removes finds that are only part of a value. What is left of a masked or split value can be someone else's address.
import { SPACE, codeAt, isHex, matchesAt } from './characters';
import type { Found } from './indicator';
import { tldKindAt } from './tlds';

const REDACTION = '(?:redact|mask|remov|hidden|censor|withheld|omitted|snip|x{2}|\\*|\\.{3})[\\w *.-]{0,24}';
const PLACEHOLDER = '(?:company|victim|target|customer|client|brand|org|name|random|rand|prefix)[\\w -]{0,24}';
const REDACTED = `(?:[[({<]|&lt;)${REDACTION}(?:[\\])}>]|&gt;)|[\\u2580-\\u25a0]`;
/** The operators that join strings in scripts. */
const JOIN = `["'] ?\\)?\\s{0,12}(?:[+&.]|\\.\\.|\\|\\|)(?: _|\`)?\\s{0,24}\\(?["']`;

const NAME_STARTED_EARLIER = new RegExp(
  `(?<=(?:${REDACTED})[.-]?|[[({]${PLACEHOLDER}[\\])}]|[\\])}>]-|\\$\\{\\w{1,40}\\}|` +
    // `vel***ora.com` and `cdn..example.com`, but not `**bold**example.com`.
    `(?<![\\w*])[a-z\\d][\\w-]{0,62}[*•]{1,24}(?<!\\*\\*[^*\\n]{1,80}\\*\\*)[.-]?|(?<![\\w*])[*•]{4,24}[.-]?|[a-z\\d]\\.\\.|` +
    // Shells ignore these inside a word, and malware uses them to hide it.
    `[a-z](?:\\^|""|''))|(?<=[a-z]\`)(?![\\w.:/-]{1,200}\`)`,
  'iy',
);
const STRING_STARTED_EARLIER = new RegExp(`(?<=[\\w.-]${JOIN}[.-]?)`, 'y');
const STRING_CONTINUES = new RegExp(`[.-]?${JOIN}[.-]?\\w`, 'y');
const URL_STRING_CONTINUES = new RegExp(`[.?]?${JOIN}[^\\s"']`, 'y');
const HOST_CONTINUES = new RegExp(
  `[.-]?(?:${REDACTED})|[.-]?[*•]{1,24}[.-]?[\\w-]{1,63}\\.\\w|[.-](?:[[{<*]|\\$\\{|%s)|` +
    `(?:\\^|""|''|\`)[\\w^"'\`-]{0,63}\\.[a-z]`,
  'iy',
);
const NAME_CONTINUES = new RegExp(`\\.?(?:${REDACTED})\\.\\w|\\.(?:${REDACTED})`, 'iy');
const HOST_IN_VARIABLE = /["'] ?[+&]/y;
const AFTER_DOUBLED_DOT = /\.\.([a-z]{2,3})\b/y;
// With the hex digits on the line before or after it, this is a longer hash.
const LINE_BREAK = '[ \\t]{0,8}\\r?\\n[ \\t]{0,80}';
const piece = (length: number) => `[\\da-f]{${length}}(?![\\w.-])(?<!\\d{${length}})`;
const AFTER_START_OF_SHA256 = new RegExp(`(?<=(?<![\\w.-])${piece(24)}${LINE_BREAK})`, 'iy');
const BEFORE_REST_OF_SHA256 = new RegExp(`${LINE_BREAK}${piece(24)}`, 'iy');
const BEFORE_REST_OF_SHA1 = new RegExp(`${LINE_BREAK}${piece(8)}\\r?$`, 'imy');

/** The characters that can stand beside a fragment. Nearly every find has none, so no pattern needs to run. */
const MAY_CUT = new Uint8Array(128);
for (const sign of `"'\`^*.-?])}>;[({<&`) MAY_CUT[sign.charCodeAt(0)] = 1;

/** `beside` is the character next to the find, and `beyond` the one after that. */
function mayCut(beside: number, beyond: number): boolean {
  if (beside > 0x7f) return true;
  if (beside === 0x22 || beside === 0x27) return beyond !== 0x2c && beyond !== 0x3a;
  return MAY_CUT[beside] === 1 && beyond > SPACE;
}

function startedEarlier(text: string, { type, start }: Found): boolean {
  if (matchesAt(STRING_STARTED_EARLIER, text, start))
    return type !== 'url' || !/^\w+:\//.test(text.slice(start, start + 7));
  const isName = type === 'domain' || (type === 'url' && !/^(?:\w+:\/|[\d.]{7})/.test(text.slice(start, start + 7)));
  return isName && matchesAt(NAME_STARTED_EARLIER, text, start);
}

function continues(text: string, { type, value, start, end }: Found): boolean {
  if (type === 'url' && text.lastIndexOf('/', end - 1) > start + 7) return matchesAt(URL_STRING_CONTINUES, text, end);
  if (matchesAt(STRING_CONTINUES, text, end)) return true;
  if (type !== 'url' && type !== 'domain') return false;
  AFTER_DOUBLED_DOT.lastIndex = end;
  const [, suffix] = AFTER_DOUBLED_DOT.exec(text) ?? [];
  if (suffix && /^c(?:lassic|ountry)$/.test(tldKindAt(suffix, 0, suffix.length) ?? '')) return true;
  if (matchesAt(NAME_CONTINUES, text, end)) return true;
  if (type === 'domain') return false;
  // A URL can have any host, so one that ends in no known suffix is cut short if something could complete it.
  const [, label] = /[./]([^./:\d]*)\/$/.exec(value) ?? [];
  if (label === undefined || tldKindAt(label, 0, label.length) === 'classic') return false;
  return (
    matchesAt(HOST_CONTINUES, text, end) ||
    (matchesAt(HOST_IN_VARIABLE, text, end) && !tldKindAt(label, 0, label.length))
  );
}

/** Whether a line break at `edge` can have a piece of this length beyond it. In a list of whole hashes it cannot. */
const mayHavePiece = (text: string, edge: number, length: number): boolean =>
  codeAt(text, edge) <= SPACE &&
  !(isHex(codeAt(text, edge + Math.sign(length))) && isHex(codeAt(text, edge + length + Math.sign(length))));

function isInWrappedHash(text: string, { type, start, end }: Found): boolean {
  if (type === 'md5') return mayHavePiece(text, end, 8) && matchesAt(BEFORE_REST_OF_SHA1, text, end);
  if (mayHavePiece(text, end, 24) && matchesAt(BEFORE_REST_OF_SHA256, text, end)) return true;
  return mayHavePiece(text, start - 1, -24) && matchesAt(AFTER_START_OF_SHA256, text, start);
}

function isFragment(text: string, found: Found): boolean {
  const { type, start, end } = found;
  if ((type === 'sha1' || type === 'md5') && isInWrappedHash(text, found)) return true;
  if (mayCut(codeAt(text, start - 1), codeAt(text, start - 2)) && startedEarlier(text, found)) return true;
  return mayCut(codeAt(text, end), codeAt(text, end + 1)) && continues(text, found);
}

export function withoutFragments(text: string, finds: Found[]): Found[] {
  let kept = 0;
  for (const found of finds) if (!isFragment(text, found)) finds[kept++] = found;
  if (kept < finds.length) finds.length = kept;
  return finds;
}
