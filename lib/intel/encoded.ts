// Decodes the parts of a text that hide indicators: base64, percent and hex encoding, and strings that a script joins.
import { findIndicators, type Found, type Indicator } from '@/lib/finder';
import { bare, distinct } from './indicator';
import { withoutCuts } from './truncated';

/** How many layers of encoding are removed. */
const MAX_DECODING_DEPTH = 3;
const MAX_SHOWN_LENGTH = 2000;
const MAX_ENCODED_LENGTH = 2_000_000;

/** `encoding` names each layer, outermost first. `text` is the result, with the inner layers decoded in place. */
export type Decoded = { start: number; end: number; encoding: string; text: string; indicators: Indicator[] };

type Encoding = { name: string; pattern: RegExp; decode: (written: string) => string | undefined };

// oxlint-disable-next-line no-control-regex -- Control characters show that the bytes were no text.
const NOT_TEXT = /[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]/g;
const CUT_SHORT = /^ ?(?:…|\.{3})/;

/** `binary` has one character for each byte. PowerShell encodes UTF-16, whose second byte is zero. */
function asText(binary: string): string | undefined {
  const isWide = binary[1] === '\0' || binary.startsWith('\xff\xfe');
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const text = new TextDecoder(isWide ? 'utf-16le' : 'utf-8').decode(bytes).replaceAll('\0', ' ');
  if ((text.match(NOT_TEXT)?.length ?? 0) * 20 > text.length) return undefined;
  // Half a character at the end shows that the text was cut.
  return text.replace(/\ufffd$/, '…');
}

function fromBase64(written: string): string | undefined {
  const digits = written.replace(/[\s=]/g, '').replaceAll('-', '+').replaceAll('_', '/');
  // One digit too many for whole bytes can only come from a cut.
  return digits.length % 4 === 1 ? asText(atob(digits.slice(0, -1)))?.replace(/…?$/, '…') : asText(atob(digits));
}

const byteOf = (digits: string): string => String.fromCharCode(parseInt(digits, 16));

const fromHex = (written: string): string | undefined =>
  asText(written.replace(/(?:\\x|\\u00|0x)?([\da-f]{2})[ ,:]*/gi, (_, digits) => byteOf(digits)));

const fromPercent = (written: string): string =>
  written.replace(/(?:%[\da-f]{2})+/gi, (run) => asText(run.replace(/%(..)/g, (_, digits) => byteOf(digits))) ?? ' ');

// Most long runs of digits are ids and hashes. Encoded text starts with ASCII or a byte order mark, so they are passed
// over without decoding. These are one byte in hex, and three bytes in base64, whose high bits are all zero.
const ASCII_HEX = '(?:[2-7][\\da-f]|0[09ad])';
const ASCII_BASE64 = '(?:[A-Za-f][A-HQ-Xg-nw-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589][\\w+/-])';
const LITERAL = String.raw`(?:'[^'\n]{0,200}'|"[^"\n]{0,200}")`;

const ENCODINGS: Encoding[] = [
  {
    name: 'hex',
    pattern: new RegExp(
      [
        `\\b(?:0x)?(?:fffe)?${ASCII_HEX}{6}(?:[\\da-f]{2})+(?!\\w)`,
        `(?:\\\\(?:x|u00)[\\da-f]{2}){7,}`,
        `\\b(?:(?:0x)?${ASCII_HEX}(?:, ?|[ :])){6}(?:(?:0x)?[\\da-f]{2}(?:, ?|[ :]))*(?:0x)?[\\da-f]{2}\\b`,
      ].join('|'),
      'gi',
    ),
    decode: fromHex,
  },
  {
    name: 'base64',
    // A full line of 64 or 76 digits continues on the next line.
    pattern: new RegExp(
      `(?=${ASCII_BASE64}{2}[\\w+/-]{2}[\\w+/=-]{2}|//[4-7]|77u/)(?<![\\w+/-])(?:[\\w+/-]{64}(?:[\\w+/-]{12})?\\r?\\n(?=[\\w+/=-]+\\r?$))*[\\w+/-]{2,}={0,2}`,
      'gm',
    ),
    decode: fromBase64,
  },
  {
    name: 'percent encoding',
    pattern: /%[\da-f]{2}(?<=(?<![\w.~%+:/-])([\w.~+:/-]{0,300})...)[\w.~%+:/-]*/gi,
    decode: fromPercent,
  },
  {
    name: 'joined strings',
    pattern: new RegExp(`${LITERAL}(?: ?[+&] ?${LITERAL}){1,200}( ?[+&])?`, 'g'),
    // A string that goes on in a variable is cut short.
    decode: (written) =>
      [...written.matchAll(new RegExp(LITERAL, 'g'))].map(([literal]) => literal.slice(1, -1)).join('') +
      (/[+&]$/.test(written) ? '…' : ''),
  },
];

/** The finds that overlap a span. `finds` is sorted. */
function findsIn(finds: readonly Found[], start: number, end: number): Found[] {
  let low = 0;
  for (let high = finds.length; low < high;) {
    const middle = (low + high) >> 1;
    if (finds[middle]!.end <= start) low = middle + 1;
    else high = middle;
  }
  let high = low;
  while (high < finds.length && finds[high]!.start < end) high++;
  return finds.slice(low, high);
}

/** The finds that no decoded span replaces. Both lists are sorted. */
export function outside(finds: Found[], spans: readonly Decoded[]): Found[] {
  if (!spans.length) return finds;
  const replaced = new Set(spans.flatMap(({ start, end }) => findsIn(finds, start, end)));
  return finds.filter((found) => !replaced.has(found));
}

function readDecoded(plain: string, encoding: string, depth: number): Omit<Decoded, 'start' | 'end'> {
  const { whole } = withoutCuts(plain, findIndicators(plain));
  const inner = depth < MAX_DECODING_DEPTH ? findEncoded(plain, whole, depth + 1) : [];
  return {
    encoding: inner[0] ? `${encoding} › ${inner[0].encoding}` : encoding,
    text: inner.reduceRight((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), plain),
    indicators: distinct([...outside(whole, inner).map(bare), ...inner.flatMap(({ indicators }) => indicators)]),
  };
}

/** The encoded spans that hold an indicator which the plain text does not show, in order and without overlaps. */
export function findEncoded(text: string, finds: readonly Found[] = findIndicators(text), depth = 1): Decoded[] {
  const spans: Decoded[] = [];
  for (const { name, pattern, decode } of ENCODINGS) {
    for (const match of text.matchAll(pattern)) {
      const start = match.index - (decode === fromPercent ? match[1]!.length : 0);
      const end = match.index + match[0].length;
      const plainFinds = findsIn(finds, start, end);
      // The escapes in a URL are part of that URL.
      const isInValue = plainFinds.some(
        (found) => found.start < start || found.end > end || (found.start === start && found.type === 'url'),
      );
      const plain = isInValue || end - start > MAX_ENCODED_LENGTH ? undefined : decode(text.slice(start, end));
      if (!plain) continue;
      const decoded = readDecoded(CUT_SHORT.test(text.slice(end, end + 4)) ? `${plain}…` : plain, name, depth);
      const isNew = ({ value }: Indicator) => plainFinds.every((found) => found.value !== value);
      if (decoded.indicators.some(isNew)) spans.push({ start, end, ...decoded });
    }
  }
  let reached = 0;
  return spans
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => start >= reached && (reached = end));
}

/** The indicators of a text, with those of its encoded spans in place of what the spans seem to hold. */
export function indicatorsIn(text: string, spans: readonly Decoded[]): Indicator[] {
  const { whole } = withoutCuts(text, findIndicators(text));
  return distinct([...spans.flatMap(({ indicators }) => indicators), ...outside(whole, spans).map(bare)]);
}

/** As much of a decoded text as is shown. */
export const excerptOf = (text: string): string =>
  text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;

// PowerShell accepts any start of `-EncodedCommand`, and `-ec`.
const ENCODED_COMMAND = /(?<!\w)[-/–—]e(?:c|n[acdemno]{0,12})?["']?[\s,]{1,8}["']?([a-z\d+/]{24,}={0,2})/gi;

/** The arguments of PowerShell's `-enc` that hold an indicator. */
export function findEncodedCommands(text: string): { start: number; end: number }[] {
  const spans = [];
  for (let match; (match = ENCODED_COMMAND.exec(text));) {
    const start = ENCODED_COMMAND.lastIndex - match[1]!.length;
    const [cut = ''] = CUT_SHORT.exec(text.slice(ENCODED_COMMAND.lastIndex, ENCODED_COMMAND.lastIndex + 4)) ?? [];
    if (findEncoded(match[1] + cut).length) spans.push({ start, end: ENCODED_COMMAND.lastIndex + cut.length });
  }
  return spans;
}
