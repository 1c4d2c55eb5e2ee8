// What checking some rows would cost. The preview and the run both count with this, so they cannot differ.
import { listingOf } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import { sourceOf, type Choice, type Ticks } from './list';
import type { Need, RowStatus } from './row-status';

/**
 * `calls` counts questions, and the rest count rows. `hidden` are links whose destination cannot be read. `unasked` are
 * rows that no chosen source takes.
 */
export type Cost = Record<
  'cached' | 'listed' | 'internal' | 'hidden' | 'unserved' | 'unasked' | 'flagged' | 'calls',
  number
>;

type Ticked = Pick<RowStatus, 'key' | 'row'> & Partial<Pick<RowStatus, 'findings'>>;

/** A colleague kept this value inside, and this browser's settings would let it out. */
export const isInternalElsewhere = ({ row, findings = [] }: Ticked): boolean =>
  row.wasWithheld === true && !findings.some(({ outcome }) => outcome.state === 'withheld');

export const isTicked = (rowStatus: Ticked, ticks: Ticks): boolean =>
  ticks.get(rowStatus.key) ?? !(rowStatus.row.isLinkOnly || isInternalElsewhere(rowStatus));

/** A feed's current word on the value itself spares a lookup. Its word on a host or a parent does not. */
const isListed = ({ findings }: RowStatus) =>
  findings.some((finding) => {
    const { relation, outcome } = finding;
    return (
      relation === 'exact' && outcome.state === 'assessed' && isThreat(outcome.assessment.verdict) && listingOf(finding)
    );
  });

/** Compromise detection knows only hosts, so a hash or a CVE id gets its full lookup either way. */
function needsOf(status: RowStatus, { mode, scans, evenIfListed, onlyFailed, sources }: Choice): Need[] {
  const { needs } = status;
  if (onlyFailed) return needs.filter(({ hasFailed }) => hasFailed);
  if (!evenIfListed && isListed(status)) return [];
  const onlyCompromise = mode === 'compromise' && needs.some(({ topic }) => topic === 'compromise');
  return needs.filter(({ topic, isUsual, state, source, isFurther }) => {
    if (isFurther) return sources?.includes(source) ?? isUsual;
    if (sources && !sources.includes(source)) return false;
    if (topic === 'url-scan') return scans;
    // An address with a port is still looked up when the plan has no compromise detection.
    return onlyCompromise ? topic === 'compromise' : isUsual && !(topic === 'compromise' && state === 'unserved');
  });
}

export const questionsOf = (status: RowStatus, choice: Choice): string[] =>
  needsOf(status, choice).flatMap(({ state, question }) => (state === 'call' ? question : []));

export function costOf(statuses: readonly RowStatus[], choice: Choice): Cost {
  const cost = { cached: 0, listed: 0, internal: 0, hidden: 0, unserved: 0, unasked: 0, flagged: 0 };
  const questions = new Set<string>();
  for (const status of statuses) {
    const needs = needsOf(status, choice);
    if (!status.needs.length)
      cost[status.findings.some(({ outcome }) => outcome.state === 'withheld') ? 'internal' : 'hidden']++;
    else if (isListed(status)) cost.listed++;
    else if (needs.some(({ state }) => state === 'unserved')) cost.unserved++;
    else if (!needs.length) cost.unasked++;
    else if (needs.every(({ state }) => state !== 'call')) cost.cached++;
    for (const { state, question } of needs) {
      if (state === 'call') questions.add(question);
      if (state === 'flagged') cost.flagged++;
    }
  }
  return { ...cost, calls: questions.size };
}

export function callsBySource(statuses: readonly RowStatus[], choice: Choice): Record<string, number> {
  const questions = new Set(statuses.flatMap((status) => questionsOf(status, choice)));
  return Object.fromEntries([...Map.groupBy(questions, sourceOf)].map(([source, own]) => [source, own.length]));
}
