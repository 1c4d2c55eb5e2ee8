import { findIndicators, formatIndicator, type Indicator } from '@/lib/finder';
import { excerptOf, findEncoded, indicatorsIn } from '@/lib/intel/encoded';
import { findTruncated, untruncatedIndicators } from '@/lib/intel/truncated';
import { siteName, viaOf } from '@/lib/intel/indicator';
import type { Action, CardContent, Subject } from './shapes';

const LONGEST_LIST = 100;
const MOST_DECODED = 5;

export type List = Extract<CardContent, { kind: 'list' }>;

export const subjectOf = (indicator: Indicator): Subject => ({ written: formatIndicator(indicator), indicator });

export const listOf = (from: List['from'], indicators: Indicator[], action: Action): List => ({
  kind: 'list',
  from,
  action,
  indicators: indicators.slice(0, LONGEST_LIST),
  total: indicators.length,
});

/** The card for text that the user typed or selected. */
export function contentOf(text: string, action: Action): CardContent {
  const encoded = findEncoded(text);
  if (encoded.length) {
    const decoded = encoded
      .slice(0, MOST_DECODED)
      .map((each) => ({ encoding: each.encoding, text: excerptOf(each.text) }));
    // The user has not seen these values yet, so none is sent without another click.
    return { ...listOf('selection', indicatorsIn(text, encoded), 'known'), decoded };
  }
  const indicators = untruncatedIndicators(text);
  const [only] = indicators;
  if (!only && findTruncated(text, findIndicators(text)).length)
    return { kind: 'one', subject: { written: text.trim() }, action };
  if (!only || indicators.length > 1) return listOf('selection', indicators, action);
  return { kind: 'one', subject: { ...subjectOf(only), via: viaOf(text.trim(), only) }, action };
}

/** The half of a link that a card is not about, if it is on another site than the half that it is about. */
export function otherHalf({ indicator, linkText, linkTarget }: Subject): Indicator | undefined {
  const other = linkText?.names ?? linkTarget;
  return indicator && other && siteName(other) !== siteName(indicator) ? other : undefined;
}
