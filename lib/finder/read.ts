import type { Indicator } from './indicator';
import { readValue, unquote, withoutSpan } from './read-value';
import { refang } from './refang';
import { findIndicators } from './scan';
import { lazyWordSet, tldKindAt } from './tlds';
import { withRealScheme } from './scheme';
import { urlValue } from './url-value';
import { wrapperName } from './wrappers';

const MAX_WRAPPED_LINES = 40;
const isPrivateSuffix = lazyWordSet(
  'corp example home internal intranet invalid lan local localdomain localhost private test',
);

/** Whether the indicator is complete. A name without a known suffix may be only the first half of a name. */
function isComplete(indicator: Indicator | undefined): indicator is Indicator {
  if (indicator?.type !== 'domain') return indicator !== undefined;
  const suffix = indicator.value.slice(indicator.value.lastIndexOf('.') + 1);
  return tldKindAt(suffix, 0, suffix.length) !== undefined || isPrivateSuffix(suffix);
}

const isHash = ({ type }: Indicator) => type === 'md5' || type === 'sha1' || type === 'sha256';

function mayBeFile({ type, value }: Indicator): boolean {
  const kind = type === 'domain' && tldKindAt(value, value.lastIndexOf('.') + 1, value.length);
  return kind === 'file' || kind === 'shared';
}

function readAll(
  items: string[],
  read: (item: string) => Indicator | Indicator[] | undefined,
): Indicator[] | undefined {
  const values = items.filter((item) => item.trim()).map(read);
  return values.every((value) => value !== undefined) ? values.flat() : undefined;
}

/**
 * Reads a line that contains only values. A comma without a space can be part of a URL, so splitting there is tried
 * last.
 */
function readLine(line: string): Indicator[] | undefined {
  const values = readAll(line.split(', '), (item) => readValue(item) ?? readAll(item.split(/[\s,;]+/), readValue));
  // A name beside a hash is usually that of the file, so it needs the same evidence as in prose.
  const isSum = values?.length === 2 && values.some(isHash) && values.some(mayBeFile);
  return isSum ? findIndicators(line).map(withoutSpan) : values;
}

/**
 * Whether a line can be the continuation of the previous line. Two complete indicators are not joined, and neither is a
 * heading.
 */
function continues(previous: string, line: string): boolean {
  if (/\s/.test(previous + line) || /^[A-Z][a-z]+:?$/.test(line) || /[,;:]$/.test(previous)) return false;
  if (!isComplete(readValue(line))) return true;
  if (withRealScheme(refang(line).text)) return false;
  // A URL that is cut inside its host, such as `https://exam`, is incomplete if that host is incomplete.
  const [, host] = /^\w+:\/\/([^/]*)$/.exec(refang(previous).text) ?? [];
  return (host !== undefined || /[.-]|^[\da-f]+$/i.test(previous)) && !isComplete(readValue(host ?? previous));
}

/** Reads lines that contain only values. A value may be wrapped over several lines. */
function readLines(lines: string[]): Indicator[] | undefined {
  const values: Indicator[] = [];
  for (let at = 0; at < lines.length;) {
    let to = at + 1;
    while (to < lines.length && to - at < MAX_WRAPPED_LINES && continues(lines[to - 1]!, lines[to]!)) to++;
    let joined: Indicator | undefined;
    while (to > at + 1 && !isComplete((joined = readValue(lines.slice(at, to).join(''))))) to--;
    const read = to > at + 1 ? [joined!] : readLine(lines[at]!);
    if (!read) return undefined;
    for (const value of read) values.push(value);
    at = to;
  }
  return values;
}

/**
 * Reads a hash that is printed in groups, or a name with spaces around its dots. A browser also passes a wrapped line
 * with spaces like this.
 */
function readSpaced(text: string): Indicator | undefined {
  if (text.length > 300) return undefined;
  const isHex = /^[\da-f\s]+$/i.test(text);
  const value = readValue(text.replace(isHex ? /\s+/g : /\s+(?=\.)|(?<=\.)\s+(?![A-Z])/g, ''));
  return isComplete(value) ? value : undefined;
}

/**
 * Returns the indicators in text that the user typed or selected. A value on its own is accepted without evidence from
 * context.
 */
export function readIndicators(text: string): Indicator[] {
  const inner = unquote(text);
  const linesOf = (from: string) => from.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  const listed = readLines(linesOf(text)) ?? (inner === text ? undefined : readLines(linesOf(inner)));
  if (listed) return listed;
  const spaced = readSpaced(inner);
  return spaced ? [spaced] : findIndicators(text).map(withoutSpan);
}

/** The name of the link-rewriting service that a plain or defanged URL belongs to. */
export function wrapperOf(url: string): string | undefined {
  const { text } = refang(url.trim());
  const href = urlValue(withRealScheme(text) ?? `http://${text}`);
  return href && wrapperName(href);
}
