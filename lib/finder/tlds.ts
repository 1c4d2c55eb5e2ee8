import { isLetter } from './characters';
import { PACKED_TLDS } from './tld-list';

/**
 * What else a top-level domain is taken for, which sets how much evidence a name under it needs.
 * - `classic`: nothing else, even in odd case.
 * - `script`: nothing else; it is not ASCII, or it is the punycode of one that is not.
 * - `country`: little else. Two-letter codes are this unless listed.
 * - `word`: used for hosts, but could be a property name. Longer ones are this unless listed.
 * - `field`: nearly always a property name.
 * - `shared`: a file extension that is also much used for hosts.
 * - `file`: nearly always a file extension.
 */
export type TldKind = 'classic' | 'script' | 'country' | 'word' | 'field' | 'shared' | 'file';

// Only these exceptions are typed. Whether something is a TLD is up to the package.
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

/** Tests for the words of a list. Its set is built on first use: the finder loads in every frame, and most are idle. */
export function lazyWordSet(list: string): (word: string) => boolean {
  let words: Set<string> | undefined;
  return (word) => (words ??= new Set(list.split(' '))).has(word);
}

/** A number for up to six ASCII letters in any case, which spares most labels a string; otherwise the label itself. */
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
