// Finds what should be marked in one run of text.
import { findIndicators, type Found, type Indicator } from '@/lib/finder';
import { addressRule } from '@/lib/intel/addresses';
import { findEncodedCommands } from '@/lib/intel/encoded';
import { findTruncated, hasEllipsis, wholeValue } from '@/lib/intel/truncated';
import { bare, fingerprint, hostOf, isUnder, siteName, viaOf, withoutCredentials } from '@/lib/intel/indicator';
import type { FrameSetup } from '@/lib/platform/messages/commands';
import { kindOf } from '@/lib/intel/indicator-types';
import { otherHalf } from '@/lib/platform/messages/card-content';
import type { Subject } from '@/lib/platform/messages/shapes';
import { piecesOf, type Piece, type Run } from '../text/runs';
import { isHeadedAsOther } from './headings';
import { subjectInLink, isWrapped, linkSubject, targetOf } from './links';

/** An internal value is painted only if something is known about it. */
export type Find = { start: number; end: number; subject: Subject; isInternal?: boolean };

/** The rules for what this frame leaves unmarked. */
export type Rules = {
  isOwn: (indicator: Indicator) => boolean;
  isUnwanted: (indicator: Indicator) => boolean;
  isInternal: (indicator: Indicator) => boolean;
  /** Which links are marked for their target even though their text contains no indicator. */
  marksLinks: 'all' | 'wrapped' | 'none';
};

/** A value this close to the cut end of a run may continue in the text that was not read. */
const MAX_DISTANCE_TO_CUT = 300;
const MIN_COMMAND_LENGTH = 27;
const ENDS_A_VALUE = /[\s"<>]/;

function isInternal(indicator: Indicator, own: FrameSetup['own']): boolean {
  const host = hostOf(indicator);
  if (host?.type === 'domain') return own.ownDomains.some((domain) => isUnder(host.value, domain));
  return host !== undefined && addressRule(host.value, own) !== undefined;
}

export function rulesFor({ level, unmarked, ignoredFingerprints, marksInternal, own: internal }: FrameSetup): Rules {
  // An `about:blank` frame has the origin of the page that created it. A sandboxed document has no origin, so its
  // address is used.
  const own = siteName({ type: 'url', value: origin === 'null' ? location.href : origin });
  const ignored = new Set(ignoredFingerprints);
  const isIgnored = (each?: Indicator) =>
    each !== undefined && ignored.has(fingerprint(withoutCredentials(each).value));
  return {
    isOwn: (indicator) => Boolean(own && indicator.value.includes(own) && siteName(indicator) === own),
    isUnwanted: (indicator) =>
      unmarked.includes(kindOf(indicator)) ||
      (ignored.size > 0 && (isIgnored(indicator) || isIgnored(hostOf(indicator)))),
    isInternal: (indicator) => !marksInternal && isInternal(indicator, internal),
    marksLinks: unmarked.includes('link') ? 'none' : level === 'console' ? 'all' : 'wrapped',
  };
}

function isAtCut({ text, cutBefore, cutAfter }: Run, { start, end }: Find): boolean {
  if (cutBefore && start < MAX_DISTANCE_TO_CUT && !ENDS_A_VALUE.test(text.slice(0, start))) return true;
  return cutAfter && text.length - end < MAX_DISTANCE_TO_CUT && !ENDS_A_VALUE.test(text.slice(end));
}

function findAt(text: string, start: number, end: number, indicator?: Indicator): Find {
  const written = text.slice(start, end);
  return { start, end, subject: { written, indicator, via: indicator && viaOf(written, indicator) } };
}

const findOf = (text: string, found: Found) => findAt(text, found.start, found.end, bare(found));

const findsOf = (text: string, found: Found[]) => found.map((each) => findOf(text, each));

/**
 * Gets the full value from the `title`. Some consoles truncate a value and draw the ellipsis with CSS, or show no
 * ellipsis.
 */
function completeFromTitle(title: string, text: string): Find | undefined {
  const shown = text.trim();
  const isBeginning = title.startsWith(shown) && /^\S{6,}$/.test(shown) && /^\w\S*$/.test(title.slice(shown.length));
  const whole = isBeginning ? wholeValue(title, shown, '') : undefined;
  return whole && findAt(text, text.indexOf(shown), text.indexOf(shown) + shown.length, whole);
}

function withTruncatedValues(run: Run, found: Found[], plain: Find[]): Find[] {
  const cuts = findTruncated(run.text, found, (at) => {
    const [piece] = piecesOf(run, at, at + 1);
    return { title: piece?.title, end: piece ? piece.at + piece.length : run.text.length };
  });
  const uncut = plain.filter(({ start, end }) => cuts.every((cut) => cut.end <= start || cut.start >= end));
  return [...uncut, ...cuts.map((cut) => findAt(run.text, cut.start, cut.end, cut.indicator))];
}

function withEncodedCommands(text: string, finds: Find[]): Find[] {
  const commands = findEncodedCommands(text);
  if (!commands.length) return finds;
  return [
    ...finds.filter(({ start, end }) => commands.every((command) => command.end <= start || command.start >= end)),
    ...commands.map(({ start, end }) => ({
      start,
      end,
      subject: { written: text.slice(start, end), isEncoded: true },
    })),
  ];
}

function valuesIn(run: Run): Find[] {
  const { text } = run;
  const title = run.pieces[0]?.title;
  const completed = title && completeFromTitle(title, text);
  if (completed) return [completed];

  const found = findIndicators(text);
  if (found.length === 1 && isHeadedAsOther(run, found[0]!)) return [];
  const plain = found.length === 1 ? [findOf(text, found[0]!)] : findsOf(text, found);
  const finds = hasEllipsis(text) ? withTruncatedValues(run, found, plain) : plain;
  return text.length < MIN_COMMAND_LENGTH ? finds : withEncodedCommands(text, finds);
}

type LinkSpan = { link: HTMLAnchorElement; start: number; end: number };

function linksIn({ pieces }: Run): LinkSpan[] {
  const spans: LinkSpan[] = [];
  for (const { link, at, length } of pieces) {
    const last = spans.at(-1);
    if (link && last?.link === link) last.end = at + length;
    else if (link) spans.push({ link, start: at, end: at + length });
  }
  return spans;
}

function addLinks(run: Run, finds: Find[], rules: Rules): void {
  for (const span of linksIn(run)) {
    const target = targetOf(span.link.href);
    const drawn = run.text.slice(span.start, span.end);
    const text = drawn.trim();
    if (!target || !text || rules.isOwn(target.indicator)) continue;
    const start = span.start + drawn.indexOf(text);
    const end = start + text.length;
    const inside = finds.filter((find) => find.start < end && find.end > start);
    for (const find of inside) {
      const subject = subjectInLink(find.subject, target, find.start <= start && find.end >= end);
      // If the link's target is ignored or is of an unmarked type, the value in the link's text is still marked.
      if (!subject.linkText || !rules.isUnwanted(target.indicator)) find.subject = subject;
    }
    if (!inside.length && (rules.marksLinks === 'all' || (rules.marksLinks === 'wrapped' && isWrapped(target))))
      finds.push({ start, end, subject: linkSubject(text.replace(/\s+/g, ' '), target) });
  }
}

const isInLink = ({ link }: Piece) => link !== undefined;

function isWanted(run: Run, find: Find, rules: Rules): boolean {
  const { indicator } = find.subject;
  return !isAtCut(run, find) && !(indicator && (rules.isOwn(indicator) || rules.isUnwanted(indicator)));
}

const wantedInOrder = (run: Run, finds: Find[], rules: Rules) =>
  finds.filter((find) => isWanted(run, find, rules)).toSorted((a, b) => a.start - b.start);

export function findsIn(run: Run, rules: Rules): Find[] {
  const finds = valuesIn(run);
  if (run.pieces.some(isInLink)) addLinks(run, finds, rules);
  for (const find of finds) {
    const { subject } = find;
    // A link with a half on another site is not internal as a whole.
    find.isInternal = subject.indicator !== undefined && rules.isInternal(subject.indicator) && !otherHalf(subject);
  }
  const first = finds[0];
  return !first || (finds.length === 1 && isWanted(run, first, rules)) ? finds : wantedInOrder(run, finds, rules);
}
