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

/** Whether the indicator is complete. A name that ends in no known suffix may be the first half of one. */
function isComplete(indicator: Indicator | undefined): indicator is Indicator {
  if (indicator?.type !== 'domain') return indicator !== undefined;
  const suffix = indicator.value.slice(indicator.value.lastIndexOf('.') + 1);
  return tldKindAt(suffix, 0, suffix.length) !== undefined || isPrivateSuffix(suffix);
}

function readAll(
  items: string[],
  read: (item: string) => Indicator | Indicator[] | undefined,
): Indicator[] | undefined {
  const values = items.filter((item) => item.trim()).map(read);
  return values.every((value) => value !== undefined) ? values.flat() : undefined;
}

/** A line of nothing but values. A comma without a space can be part of a URL, so that split is tried last. */
const readLine = (line: string): Indicator[] | undefined =>
  readAll(line.split(', '), (item) => readValue(item) ?? readAll(item.split(/[\s,;]+/), readValue));

/** Whether a line can be the rest of the one before it. Two indicators stay two, and a heading stays apart. */
function continues(previous: string, line: string): boolean {
  if (/\s/.test(previous + line) || /^[A-Z][a-z]+:?$/.test(line) || /[,;:]$/.test(previous)) return false;
  if (!isComplete(readValue(line))) return true;
  if (withRealScheme(refang(line).text)) return false;
  // A URL that breaks off inside its host, as in `https://exam`, is as incomplete as that host.
  const [, host] = /^\w+:\/\/([^/]*)$/.exec(refang(previous).text) ?? [];
  return (host !== undefined || /[.-]|^[\da-f]+$/i.test(previous)) && !isComplete(readValue(host ?? previous));
}

/** Lines of nothing but values, any of which may be wrapped. */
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

/** A hash printed in groups, or a name with spaces at its dots. A browser also hands over a wrapped line that way. */
function readSpaced(text: string): Indicator | undefined {
  if (text.length > 300) return undefined;
  const isHex = /^[\da-f\s]+$/i.test(text);
  const value = readValue(text.replace(isHex ? /\s+/g : /\s+(?=\.)|(?<=\.)\s+(?![A-Z])/g, ''));
  return isComplete(value) ? value : undefined;
}

/** The indicators in what a user typed or selected. Values that stand alone are taken at their word. */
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
