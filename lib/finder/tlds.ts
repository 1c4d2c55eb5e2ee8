import tlds from 'tlds';

/**
 * What else a top-level domain is taken for, which sets how much evidence a name under it needs.
 * - `classic`: nothing else, even in odd case.
 * - `plain`: a host unless the name is written like code.
 * - `word`: much used for hosts, but also a common property name.
 * - `field`: nearly always a property name.
 * - `shared`: a file extension that is also much used for hosts.
 * - `file`: nearly always a file extension.
 */
export type TldKind = 'classic' | 'plain' | 'word' | 'field' | 'shared' | 'file';

// Only these exceptions are typed. Whether something is a TLD is up to the package.
const KINDS: [TldKind, string][] = [
  ['classic', 'com net org edu gov mil arpa onion'],
  [
    'word',
    `ad ai app art bar bid blog bot business center chat city click cloud club company date design dev digital download
     email events fit fun game games global group guide help host info io life link live lol market me media menu mobi
     money network news one online page pro red report rest review security services shop site social software space
     store stream studio support systems team tech tools top trade tv us website win work works world zone`,
  ],
  [
    'field',
    `active actor ads analytics android as at author auto aws azure band bank best black blue book boo box build buy cab
     cal call camera car cards case cash channel chrome circle codes community compare computer contact country coupon
     credit data day deal delivery delta direct directory do docs domains dot drive earth eat exchange exposed express
     fail family fast feedback final fire fly foo food forum free gap gift google got graphics green here home hot house
     how id im inc int is it jobs like location management map meet menu mobile moe movie ms music name new next no now
     office open park parts pay pet phone photo photos pid pin ping place play plus post press prime prod prof properties
     property protection radio re read rent repair reviews room run safe sale save school search seat secure seek select
     shell show silk skin sky smart song spot star storage study style tab talk target tax tel theater tickets tips to
     today total toys training travel trust video vote watch weather windows yahoo you zero`,
  ],
  ['shared', 'ac am app cc gs in la mk ml mm mo one pl pm ps pt pub rs sc so st sv tf'],
  ['file', 'cab java md mov py sh zip'],
];

const wordsOf = (list: string): string[] => list.split(/\s+/);

/** A set of the words in a list, built on first use: the finder loads in every frame, and most never need it. */
export function lazyWords(list: string): (word: string) => boolean {
  let words: Set<string> | undefined;
  return (word) => (words ??= new Set(wordsOf(list))).has(word);
}

let kinds: Map<string, TldKind> | undefined;
let punycode: Set<string> | undefined;

function buildKinds(): Map<string, TldKind> {
  const table = new Map<string, TldKind>([...tlds, 'onion'].map((tld) => [tld, 'plain']));
  for (const [kind, list] of KINDS) for (const tld of wordsOf(list)) if (table.has(tld)) table.set(tld, kind);
  return table;
}

/** The kind of a lower-case label, in Unicode or punycode, if it is a top-level domain. */
export function tldKind(label: string): TldKind | undefined {
  if (!label.startsWith('xn--')) return (kinds ??= buildKinds()).get(label);
  punycode ??= new Set(tlds.filter((tld) => /[^a-z]/.test(tld)).map((tld) => new URL(`http://${tld}`).hostname));
  return punycode.has(label) ? 'plain' : undefined;
}
