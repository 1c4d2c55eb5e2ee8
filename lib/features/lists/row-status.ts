// How a row stands now: what to show for it, and what each of its questions would cost.
import type { Finding, Topic } from '@/lib/intel/findings';
import type { Own } from '@/lib/intel/addresses';
import { secretsIn } from '@/lib/intel/url-secrets';
import type { Entry } from './entry';

export type Need = {
  /** Rows on one host share a question, and so one call. */
  question: string;
  topic: Topic;
  source: string;
  isFurther?: boolean;
  /** A `flagged` URL may hold a secret, and is scanned only from its own page. */
  state: 'cached' | 'unserved' | 'flagged' | 'call';
  /** A card's lookup would ask it too. */
  isUsual?: boolean;
  hasFailed?: boolean;
};

export type RowStatus = {
  key: string;
  row: Entry & { isPending?: boolean };
  /** Empty for a row that was never looked up. */
  findings: Finding[];
  /** The questions that a run asked in vain. They explain a row, and do not change its verdict. */
  failures?: Finding[];
  needs: Need[];
};

/** Looking for secrets in a URL is slow, so it waits until someone asks for scans. */
export function withSecretsFlagged(status: RowStatus, own: Own): RowStatus {
  const isScan = ({ topic, state }: Need) => topic === 'url-scan' && state === 'call';
  if (!status.needs.some(isScan) || !secretsIn(status.row.indicator.value, own).length) return status;
  return { ...status, needs: status.needs.map((need) => (isScan(need) ? { ...need, state: 'flagged' } : need)) };
}
