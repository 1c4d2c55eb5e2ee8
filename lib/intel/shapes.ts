// Quick checks of stored records, so that one that is damaged is dropped and breaks no other.
import type { Assessment, Outcome } from './findings';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export const isIndicator = (value: unknown): boolean =>
  isRecord(value) && typeof value.type === 'string' && typeof value.value === 'string';

const isAssessment = (value: unknown): value is Assessment =>
  isRecord(value) &&
  ['malicious', 'suspicious', 'unknown', 'benign'].includes(String(value.verdict)) &&
  typeof value.checkedAt === 'number' &&
  isRecord(value.facts) &&
  [value.labels, value.evidence].every((list) => Array.isArray(list) && list.every(isRecord));

export function isOutcome(value: unknown): value is Outcome {
  if (!isRecord(value) || (value.lastKnown !== undefined && !isAssessment(value.lastKnown))) return false;
  if (value.state === 'assessed') return isAssessment(value.assessment);
  if (value.state === 'no-report') return typeof value.checkedAt === 'number';
  return value.state === 'not-checked'
    ? isRecord(value.problem)
    : ['analysing', 'withheld', 'held'].includes(String(value.state));
}
