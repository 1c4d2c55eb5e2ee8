import { isLetter } from './characters';
import { PACKED_TLDS } from './tld-list';

/**
 * What a top-level domain can be confused with. This decides how much evidence a name under it needs.
 * - `classic`: nothing, even with unusual capitals.
 * - `script`: nothing. It is a non-ASCII TLD, or the punycode of one.
 * - `country`: rarely anything. This is the default for two-letter TLDs.
 * - `word`: it is used for hosts, but could be a property name. This is the default for longer TLDs.
 * - `field`: it is nearly always a property name.
 * - `shared`: it is a file extension that is also common in hosts.
 * - `file`: it is nearly always a file extension.
 */
export type TldKind = 'classic' | 'script' | 'country' | 'word' | 'field' | 'shared' | 'file';

// Only the exceptions to the defaults are listed here. The `tlds` package decides what is a TLD.
const KINDS: Partial<Record<TldKind, string>> = {
  classic: 'com net org edu gov mil arpa onion',
  word: 'ad ai at bg by ge gt im io is it lt me ms ne no re to tv tz us',
  field:
    'abc analytics as author auto aws azure bar book build call camera channel compare contact country data date day ' +
    'delta directory do docs domains dot drive fail final foo free google group here home how id int like menu ' +
    'mobile name new next now open phone pid pin ping play post prod properties property read run safe save ' +
    'search secure seek select shell show storage style tab target total trust watch windows you zero',
  shared: 'ac am app cc coffee gs in la mk ml mm mo one pl pm ps pt pub rs sc so st sv tf',
  file: 'cab java map md mov py sh zip',
};

/**
 * Returns a test for the words in a list. The set is built on first use, because the finder loads in every frame and
 * most frames never use it.
 */
export function lazyWordSet(list: string): (word: string) => boolean {
  let words: Set<string> | undefined;
  return (word) => (words ??= new Set(list.split(' '))).has(word);
}

/**
 * Packs up to six ASCII letters of any case into a number, so that most labels need no new string. Any other label is
 * its own key, in lower case.
 */
function keyOf(text: string, start: number, end: number): number | string {
  let key = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (at - start > 5 || !isLetter(code)) return text.slice(start, end).toLowerCase();
    key = (key << 5) | (code & 31);
  }
  return key;
}

let kinds: Map<number | string, TldKind> | undefined;

function buildKinds(): Map<number | string, TldKind> {
  const table = new Map<number | string, TldKind>();
  const listed = new Map(
    Object.entries(KINDS).flatMap(([kind, list]) => list.split(' ').map((name) => [name, kind as TldKind])),
  );
  let tld = '';
  for (const entry of `${PACKED_TLDS}0onion`.split(/(?=\d)/)) {
    tld = tld.slice(0, Number(entry[0])) + entry.slice(1);
    if (/[^a-z]/.test(tld)) table.set(tld, 'script').set(new URL(`http://${tld}`).hostname, 'script');
    else table.set(keyOf(tld, 0, tld.length), listed.get(tld) ?? (tld.length === 2 ? 'country' : 'word'));
  }
  return table;
}

/** The kind of the label between two offsets, in any case, Unicode or punycode, if it is a top-level domain. */
export const tldKindAt = (text: string, start: number, end: number): TldKind | undefined =>
  (kinds ??= buildKinds()).get(keyOf(text, start, end));
