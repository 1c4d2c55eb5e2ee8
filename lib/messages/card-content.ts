import { formatIndicator, readIndicators, type Indicator } from '@/lib/finder';
import { distinct, viaOf } from '@/lib/intel/indicator';
import type { Action, CardContent, Subject } from './requests';

const LONGEST_LIST = 100;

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
  const indicators = distinct(readIndicators(text));
  const [only] = indicators;
  if (!only || indicators.length > 1) return listOf('selection', indicators, action);
  return { kind: 'one', subject: { ...subjectOf(only), via: viaOf(text.trim(), only) }, action };
}
