import { getPublicSuffix } from 'tldts';
import { hostOf } from '@/lib/intel/indicator';
import { isSharedSite } from '@/lib/intel/shared-services';
import { counted } from '@/lib/intel/counted';
import type { Line } from '../line';

export type Keep = { internal: boolean; benign: boolean };

/** The numbers count what was left out. */
export type Selection = { kept: Line[]; internal: number; benign: number; cleared: number };

/** A Benign that is only old is still nothing to hunt for. One that is disputed, partly checked or imported may be. */
export const isBenign = ({ headline: { state, qualifier, isImported } }: Line) =>
  state === 'benign' && !isImported && (!qualifier || qualifier === 'last-known');

/**
 * Whether the line's host serves many people: a mail provider, a shortener, a file-sharing site, or a hosting suffix
 * itself. One customer's name under such a suffix is not shared.
 */
export function sharesHost({ indicator, sharedService }: Line): boolean {
  const host = hostOf(indicator);
  // An address in a data centre is usually one customer's, but that of a CDN serves thousands of sites.
  if (host?.type !== 'domain') return host !== undefined && sharedService === 'cdn';
  const isSuffix = host.value === getPublicSuffix(host.value, { allowPrivateDomains: true });
  return isSuffix || isSharedSite(host.value) || sharedService === 'mail' || sharedService === 'shortener';
}

/** What is worth hunting for or sharing. */
export function actionable(lines: readonly Line[], keep: Keep): Selection {
  const selection: Selection = { kept: [], internal: 0, benign: 0, cleared: 0 };
  for (const line of lines) {
    if ((line.isInternal || line.headline.state === 'not-sent') && !keep.internal) selection.internal++;
    else if (line.headline.state === 'cleared') selection.cleared++;
    else if (isBenign(line) && !keep.benign) selection.benign++;
    else selection.kept.push(line);
  }
  return selection;
}

export const leftOutWords = ({ internal, benign, cleared }: Selection): string =>
  `Left out: ${counted(internal, 'internal value')}${cleared ? `, ${counted(cleared, 'cleared value')}` : ''} and ${counted(benign, 'benign value')}.`;

export const uncheckedWords = (unchecked: number, total: number): string =>
  `Not checked: ${unchecked.toLocaleString('en')} of ${counted(total, 'value')}.`;
