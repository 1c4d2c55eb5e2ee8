import type { Verdict } from './findings';

const WORST_FIRST: readonly Verdict[] = ['malicious', 'suspicious', 'unknown', 'benign'];

export const isThreat = (verdict: string | undefined): verdict is 'malicious' | 'suspicious' =>
  verdict === 'malicious' || verdict === 'suspicious';

export const severityRank = (verdict: Verdict): number => WORST_FIRST.indexOf(verdict);

/** A reply's stated verdict, unless a part of the same reply reports a worse threat. */
export function overallVerdict(stated: Verdict | undefined, ...parts: (Verdict | undefined)[]): Verdict | undefined {
  const candidates = [stated, ...parts.filter(isThreat)];
  return WORST_FIRST.find((verdict) => candidates.includes(verdict));
}
