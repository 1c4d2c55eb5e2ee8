// How a row stands now: what to show for it, and what each of its questions would cost.
import { formatIndicator } from '@/lib/finder';
import { isAnswer, isFresh, type Keeping } from '@/lib/lookup/freshness';
import { guard, type Own } from '@/lib/intel/guard';
import { headline } from '@/lib/intel/headline';
import { keyOf } from '@/lib/intel/indicator';
import type { Endpoint, Finding, Headline } from '@/lib/intel/findings';
import { planFor, type Ask, type Plan } from '@/lib/sources/threatbook/plan';
import { secretsIn } from '@/lib/intel/url-secrets';
import { partOf, type Part, type Row } from './list';

export type RowContext = { settings: Own & Keeping; address?: string; lacks: readonly Endpoint[] };

/** Rows on one host share a `question`, and so one call. A `flagged` URL is scanned only from its own page. */
export type Need = { question: string; state: 'cached' | 'unserved' | 'flagged' | 'call'; hasFailed: boolean };

export type RowStatus = {
  key: string;
  row: Row;
  findings: Finding[];
  headline: Headline;
  needs: Partial<Record<Part, Need>>;
};

const PARTS: Part[] = ['scan', 'lookup', 'compromise'];

const askOf = (plan: Plan, part: Part): Ask | undefined => (part === 'lookup' ? plan.main : plan[part]);
const questionOf = (ask: Ask) => `${partOf(ask.source)} ${formatIndicator(ask.subject)}`;

/** The question that a row waits for, with what to ask instead if the plan lacks it. */
export function asksFor({ indicator }: Row, question: string): Ask[] {
  const plan = planFor(indicator);
  const ask = plan && PARTS.map((part) => askOf(plan, part)).find((each) => each && questionOf(each) === question);
  return ask ? [ask, ...(ask === plan.main ? plan.fallbacks : [])] : [];
}

function needOf(plan: Plan, ask: Ask, kept: Finding | undefined, { settings, lacks }: RowContext): Need {
  const outcome = kept?.outcome;
  const need = (state: Need['state']) => ({
    question: questionOf(ask),
    state,
    hasFailed: outcome?.state === 'not-checked',
  });
  if (outcome && (outcome.state === 'analysing' || (isAnswer(outcome) && isFresh(outcome, settings))))
    return need('cached');
  if ([ask, ...(ask === plan.main ? plan.fallbacks : [])].every(({ source }) => lacks.includes(source)))
    return need('unserved');
  return need('call');
}

/** Looking for secrets in a URL is slow, so it waits until someone asks for scans. */
export function withSecretsFlagged(rowStatus: RowStatus, own: Own): RowStatus {
  const { scan } = rowStatus.needs;
  if (scan?.state !== 'call' || !secretsIn(rowStatus.row.indicator.value, own).length) return rowStatus;
  return { ...rowStatus, needs: { ...rowStatus.needs, scan: { ...scan, state: 'flagged' } } };
}

/** An old answer is shown as the last known, so that an old Benign is not green. */
function asOfNow(finding: Finding, keeping: Keeping): Finding {
  const { outcome } = finding;
  if (outcome.state !== 'assessed' || isFresh(outcome, keeping)) return finding;
  return { ...finding, outcome: { state: 'held', hold: 'on-request', lastKnown: outcome.assessment } };
}

export function rowStatusOf(row: Row, rowContext: RowContext): RowStatus {
  const { settings, address } = rowContext;
  const plan = planFor(row.indicator);
  const rule = plan && guard(plan.main.subject, settings);
  const findings: Finding[] = plan && rule ? [{ ...plan.main, outcome: { state: 'withheld', rule } }] : [];
  const needs: RowStatus['needs'] = {};
  for (const part of plan && !rule ? PARTS : []) {
    const ask = plan && askOf(plan, part);
    if (!ask) continue;
    const kept = row.findings?.find(({ service, source }) => service === address && partOf(source) === part);
    needs[part] = needOf(plan, ask, kept, rowContext);
    if (kept) findings.push(asOfNow(kept, settings));
  }
  if (plan && !findings.length && needs.lookup?.state === 'unserved')
    findings.push({ ...plan.main, outcome: { state: 'not-checked', problem: { kind: 'not-in-plan' } } });
  return { key: keyOf(row.indicator), row, findings, headline: headline(findings, row.hits), needs };
}
