// A link has two halves, its text and its target, and a phishing link's differ.
import { findIndicators, wrapperOf, type Indicator } from '@/lib/finder';
import { bare, hostOf, isAddress, viaOf } from '@/lib/intel/indicator';
import type { Subject } from '@/lib/platform/messages/requests';

const MAX_TEXT_LENGTH = 200;
const MAX_TARGET_LENGTH = 20_000;

export type Target = { indicator: Indicator; via?: string };

export function targetOf(href: string): Target | undefined {
  const mailDomain = /^mailto:[^?]*(?:@|%40)([^?,]+)/i.exec(href)?.[1];
  if (href.length > MAX_TARGET_LENGTH || (!mailDomain && !/^(?:https?|ftp):/.test(href))) return undefined;
  const [found] = findIndicators(mailDomain ? `to@${mailDomain}` : href);
  if (!found) return undefined;
  // The browser has already said where the URL ends, so closing punctuation belongs to it.
  const isClipped = found.type === 'url' && href.startsWith(found.value);
  const indicator = isClipped ? { type: found.type, value: href } : bare(found);
  return { indicator, via: viaOf(href, indicator) };
}

/** A link rewriter whose destination cannot be read here. */
export const isOpaqueWrapper = ({ indicator }: Target): boolean =>
  indicator.type === 'url' && wrapperOf(indicator.value) !== undefined;

export const isWrapped = (target: Target): boolean => target.via !== undefined || isOpaqueWrapper(target);

const isSame = (valueInText: Indicator, { value }: Indicator) =>
  value === valueInText.value ||
  value.replace(/^\w+:\/\/|\/$/g, '') === valueInText.value.replace(/^\w+:\/\/|\/$/g, '');

/** A hash, a CVE id, an address, a defanged value or one that the target repeats is what the analyst is looking at. */
function prefersText(written: string, valueInText: Indicator, target: Indicator): boolean {
  const host = hostOf(valueInText);
  if (!host || isAddress(valueInText) || /[[({\\]|^[hf]x/i.test(written)) return true;
  const afterHost = target.type === 'url' ? target.value.replace(/^\w+:\/\/[^/]*/, '') : '';
  return afterHost.includes(host.value) && hostOf(target)?.value !== host.value;
}

export const linkSubject = (text: string, { indicator, via }: Target, names?: Indicator): Subject => ({
  written: text,
  indicator,
  via,
  linkText: { text: text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text, names },
});

/** The subject for a value found in a link's text. Where it is all of the text, a click would go to the target. */
export function subjectInLink(subject: Subject, target: Target, isWholeText: boolean): Subject {
  const { written, indicator: valueInText } = subject;
  if (!valueInText) return isWholeText ? linkSubject(written, target) : subject;
  if (isSame(valueInText, target.indicator)) return { ...subject, via: subject.via ?? target.via };
  if (isWholeText && !prefersText(written, valueInText, target.indicator))
    return linkSubject(written, target, valueInText);
  return { ...subject, linkTarget: target.indicator };
}
