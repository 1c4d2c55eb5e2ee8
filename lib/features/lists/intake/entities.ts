// HTML character references, without a DOM. Of the named ones, only those that can be part of an indicator matter.
const NAMED = new Map(
  Object.entries({
    amp: '&',
    AMP: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    period: '.',
    colon: ':',
    sol: '/',
    bsol: '\\',
    commat: '@',
    num: '#',
    quest: '?',
    equals: '=',
    percnt: '%',
    lowbar: '_',
    plus: '+',
    comma: ',',
    semi: ';',
    excl: '!',
    dollar: '$',
    ast: '*',
    lpar: '(',
    rpar: ')',
    lsqb: '[',
    rsqb: ']',
    lbrack: '[',
    rbrack: ']',
    hellip: '…',
    szlig: 'ß',
    oslash: 'ø',
    aelig: 'æ',
    Tab: '\t',
    NewLine: '\n',
    shy: '',
    zwnj: '',
    zwj: '',
    ZeroWidthSpace: '',
  }),
);

const ACCENTS = new Map(
  Object.entries({
    grave: '\u0300',
    acute: '\u0301',
    circ: '\u0302',
    tilde: '\u0303',
    uml: '\u0308',
    ring: '\u030a',
    cedil: '\u0327',
  }),
);

const REFERENCE = /&(?:#(\d+);?|#x([\da-f]+);?|([a-z][a-z\d]{1,30});)/gi;

/** `unknown` stands for a name that is not listed. Without it the reference stays, as `&page;` in a URL should. */
export const decodeEntities = (html: string, unknown?: string): string =>
  html.replace(REFERENCE, (whole, decimal?: string, hex?: string, name?: string) => {
    if (name) {
      const accent = ACCENTS.get(name.slice(1));
      return NAMED.get(name) ?? (accent ? (name[0] + accent).normalize() : (unknown ?? whole));
    }
    const code = hex ? parseInt(hex, 16) : Number(decimal);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
  });
