// Finds values that a console has truncated with an ellipsis. The visible part could belong to a different value, so it
// is never sent.
import { findIndicators, readIndicators, type Found, type Indicator } from '@/lib/finder';
import { bare, distinct, isHash } from './indicator';

/** The span of a truncated value. `indicator` is set if the full value was found in the `title`. */
type Cut = { start: number; end: number; indicator?: Indicator };

/** The `title` that applies at an offset in the text, and the end of the page's text node at that offset. */
type EllipsisContext = { title?: string; end: number };

const ELLIPSIS = /…|\.{3}/g;
const VALUE_CHARACTER = /[\w.:/[\]%@-]/;
const MAX_PART_LENGTH = 300;
const MAX_TITLE_LENGTH = 20_000;

const PART_OF_VALUE = [
  /^(?=.*\d)(?=.*[a-f])[\da-f]{8,63}$/i,
  /^\d{1,3}(?:\[?\.\]?\d{0,3}){2,3}$/,
  /^[\da-f]{4}(?::[\da-f]{0,4}){2,}$/i,
  /^h(?:tt|xx)ps?\[?:/i,
  /^CVE-\d/i,
  /^(?=.*[a-z]{3})(?:[a-z\d-]{2,}\[?\.\]?){2,}[a-z\d-]*$/,
];

/** Returns the value in a title that has the same beginning and end as the truncated value. */
export function wholeValue(title: string | undefined, head: string, tail: string): Indicator | undefined {
  if (!title || title.length > MAX_TITLE_LENGTH || head.length + tail.length < 4) return undefined;
  const [begins, ends] = [head.toLowerCase(), tail.toLowerCase()];
  const fits = (whole: string) => whole.startsWith(begins) && whole.endsWith(ends);
  const matches = findIndicators(title).filter(({ start, end, value }) =>
    [title.slice(start, end), value, value.replace(/^\w+:\/\/(?:www\.)?/, '')].some((whole) =>
      fits(whole.toLowerCase()),
    ),
  );
  const [first] = matches;
  return first && matches.every(({ value }) => value === first.value) ? bare(first) : undefined;
}

/** A SHA-256 cannot be the start of a longer value, and neither can an IPv4 address whose last number is above 25. */
const isComplete = ({ type, value, port }: Found) =>
  type === 'sha256' || (type === 'ipv4' && port === undefined && Number(value.split('.')[3]) > 25);

function cutAt(
  text: string,
  from: number,
  to: number,
  finds: readonly Found[],
  { title, end: nodeEnd }: EllipsisContext,
): Cut | undefined {
  // A URL may be truncated just after punctuation that the finder took as the end of the URL.
  const url = finds.findLast(
    (find) => find.type === 'url' && find.start < from && /^\S{0,3}$/.test(text.slice(find.end, from)),
  );
  let [start, end] = [url?.start ?? from, to];
  while (from - start < MAX_PART_LENGTH && VALUE_CHARACTER.test(text.charAt(start - 1))) start--;
  while (end - to < MAX_PART_LENGTH && VALUE_CHARACTER.test(text.charAt(end))) end++;
  if (start === from && end === to) return undefined;
  const touched = finds.filter((find) => find.end >= start && find.start < end);
  const findBefore = touched.findLast((find) => find.start < from);
  // A key or a bracket before the value is not part of it.
  start =
    findBefore?.start ??
    start + (/^(?:[a-z]\w*:(?!$|[/:]|[\da-f]{0,4}:)|\[)/i.exec(text.slice(start, from))?.[0].length ?? 0);
  while (end > to && /[.:\]]/.test(text.charAt(end - 1))) end--;
  end = Math.max(end, ...touched.map((find) => find.end));

  const [head, tail] = [text.slice(start, from), text.slice(to, end)];
  const indicator = wholeValue(title, head, tail);
  if (indicator) return { start, end, indicator };
  if (findBefore?.end === from && !tail && isComplete(findBefore)) return undefined;
  const isPart = PART_OF_VALUE.some((shape) => shape.test(head + tail));
  // Three dots followed by words are prose ("Resolving example.com... done"), unless they are in a URL or a hash.
  const textContinues = tail
    ? !/[.\d]/.test(tail) || touched.some((find) => find.start === to && isComplete(find))
    : /^ +\w/.test(text.slice(to, Math.min(to + 20, nodeEnd)));
  const isProse =
    to - from === 3 &&
    (head ? textContinues : !touched.length) &&
    findBefore?.type !== 'url' &&
    !(isPart && head && (!findBefore || isHash(findBefore)));
  return !isProse && (touched.length > 0 || isPart) ? { start, end } : undefined;
}

export const hasEllipsis = (text: string): boolean => text.includes('…') || text.includes('...');

export function findTruncated(
  text: string,
  finds: readonly Found[],
  contextAt = (_at: number): EllipsisContext => ({ end: text.length }),
): Cut[] {
  if (!hasEllipsis(text)) return [];
  const cuts: Cut[] = [];
  // The finds are sorted, so those near each ellipsis are a sliding window that only moves forwards.
  let [first, last] = [0, 0];
  for (const { index, 0: dots } of text.matchAll(ELLIPSIS)) {
    // A longer row of dots is a leader, as in a table of contents. It does not truncate anything.
    const isDotLeader =
      (text.charAt(index - 1) === '.' && dots === '...' && text.charAt(index - 2) === '.') ||
      text.startsWith('.....', index);
    if (isDotLeader || index < (cuts.at(-1)?.end ?? 0)) continue;
    while ((finds[first]?.end ?? Infinity) < index - MAX_PART_LENGTH) first++;
    while ((finds[last]?.start ?? Infinity) <= index + MAX_PART_LENGTH) last++;
    const cut = cutAt(text, index, index + dots.length, finds.slice(first, last), contextAt(Math.max(0, index - 1)));
    if (cut && cut.start >= (cuts.at(-1)?.end ?? 0)) cuts.push(cut);
  }
  return cuts;
}

/** The finds that are not part of a value cut short, and how many such values there are. */
export function withoutCuts(text: string, finds: Found[]): { whole: Found[]; cutShort: number } {
  const cuts = findTruncated(text, finds);
  let at = 0;
  const whole = finds.filter(({ start, end }) => {
    while ((cuts[at]?.end ?? Infinity) <= start) at++;
    return (cuts[at]?.start ?? Infinity) >= end;
  });
  return { whole, cutShort: cuts.length };
}

/** The indicators in text that the user typed or selected, without the truncated ones. */
export function untruncatedIndicators(text: string): Indicator[] {
  const cuts = findTruncated(text, findIndicators(text));
  return distinct(
    readIndicators(cuts.reduceRight((rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`, text)),
  );
}
