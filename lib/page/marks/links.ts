// Decides what a mark on a link is about. A link has a text and a target, and in a phishing link they differ.
import { findIndicators, wrapperOf, type Indicator } from '@/lib/finder';
import { bare, hostOf, isAddress, viaOf } from '@/lib/intel/indicator';
import type { Subject } from '@/lib/platform/messages/shapes';

const MAX_TEXT_LENGTH = 200;
const MAX_TARGET_LENGTH = 20_000;

export type Target = { indicator: Indicator; via?: string };

export function targetOf(href: string): Target | undefined {
  const mailDomain = /^mailto:[^?]*(?:@|%40)([^?,]+)/i.exec(href)?.[1];
  if (href.length > MAX_TARGET_LENGTH || (!mailDomain && !/^(?:https?|ftp):/.test(href))) return undefined;
  const [found] = findIndicators(mailDomain ? `to@${mailDomain}` : href);
  if (!found) return undefined;
  // The browser has already decided where the URL ends, so punctuation at the end is part of it.
  const isClipped = found.type === 'url' && href.startsWith(found.value);
  const indicator = isClipped ? { type: found.type, value: href } : bare(found);
  return { indicator, via: viaOf(href, indicator) };
}

/** Whether the target is a link-rewriting service whose destination cannot be decoded here. */
export const isOpaqueWrapper = ({ indicator }: Target): boolean =>
  indicator.type === 'url' && wrapperOf(indicator.value) !== undefined;

export const isWrapped = (target: Target): boolean => target.via !== undefined || isOpaqueWrapper(target);

const isSame = (valueInText: Indicator, { value }: Indicator) =>
  value === valueInText.value ||
  value.replace(/^\w+:\/\/|\/$/g, '') === valueInText.value.replace(/^\w+:\/\/|\/$/g, '');

/**
 * Whether the card should be about the link's text rather than its target. That is the case for a hash, a CVE id, an IP
 * address, a defanged value, or a value that the target repeats after its host.
 */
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

/**
 * Returns the subject for a value in a link's text. If the value is the whole text, the subject is usually the target,
 * because a click would go there.
 */
export function subjectInLink(subject: Subject, target: Target, isWholeText: boolean): Subject {
  const { written, indicator: valueInText } = subject;
  if (!valueInText) return isWholeText ? linkSubject(written, target) : subject;
  if (isSame(valueInText, target.indicator)) return { ...subject, via: subject.via ?? target.via };
  if (isWholeText && !prefersText(written, valueInText, target.indicator))
    return linkSubject(written, target, valueInText);
  return { ...subject, linkTarget: target.indicator };
}
