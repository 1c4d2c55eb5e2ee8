// What checking some rows would cost. The preview and the run both count with this, so they cannot differ.
import { isListedThreat } from '@/lib/intel/headline';
import type { Choice, Ticks } from './list';
import type { Need, RowStatus } from './row-status';

/** `calls` counts questions, and the rest count rows. `hidden` are links whose destination cannot be read. */
export type Cost = Record<'cached' | 'listed' | 'internal' | 'hidden' | 'unserved' | 'flagged' | 'calls', number>;

export const isTicked = ({ key, row }: RowStatus, ticks: Ticks): boolean => ticks.get(key) ?? !row.isLinkOnly;

/** A feed's word on the value itself spares a lookup. Its word on a host or a parent does not. */
const isListed = ({ row }: RowStatus) => row.hits?.some((hit) => hit.relation === 'exact' && isListedThreat(hit));

/** Compromise detection knows only hosts, so a hash or a CVE id gets its full lookup either way. */
function needsOf(rowStatus: RowStatus, { mode, scans, evenIfListed, onlyFailed }: Choice): Need[] {
  const { needs } = rowStatus;
  if (onlyFailed) return Object.values(needs).filter(({ hasFailed }) => hasFailed);
  if (!evenIfListed && isListed(rowStatus)) return [];
  const main = needs[mode] ?? needs.lookup;
  return !main ? [] : scans && needs.scan ? [main, needs.scan] : [main];
}

export const questionsOf = (rowStatus: RowStatus, choice: Choice): string[] =>
  needsOf(rowStatus, choice).flatMap(({ state, question }) => (state === 'call' ? question : []));

export function costOf(rowStatuses: readonly RowStatus[], choice: Choice): Cost {
  const cost = { cached: 0, listed: 0, internal: 0, hidden: 0, unserved: 0, flagged: 0 };
  const questions = new Set<string>();
  for (const rowStatus of rowStatuses) {
    const needs = needsOf(rowStatus, choice);
    if (!rowStatus.needs.lookup) cost[rowStatus.findings.length ? 'internal' : 'hidden']++;
    else if (isListed(rowStatus)) cost.listed++;
    else if (needs.some(({ state }) => state === 'unserved')) cost.unserved++;
    else if (needs.length && needs.every(({ state }) => state !== 'call')) cost.cached++;
    for (const { state, question } of needs) {
      if (state === 'call') questions.add(question);
      if (state === 'flagged') cost.flagged++;
    }
  }
  return { ...cost, calls: questions.size };
}
