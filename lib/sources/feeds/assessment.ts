import type { Assessment, Listing } from '@/lib/intel/findings';
import { isThreat } from '@/lib/intel/verdict';
import type { Judgement } from './contents';

/** A feed's entry as an answer. An expired entry is still shown, but gives no verdict. */
export function assessmentOfEntry(
  { verdict, inbound, outbound, labels, confidence, date, title, isExploited }: Judgement,
  listing: Listing,
  isExpired = false,
): Assessment {
  return {
    verdict: isExpired ? 'unknown' : verdict,
    labels: labels.map((text) => ({ text, kind: isThreat(verdict) ? 'name' : 'neutral', expired: isExpired })),
    reasons: [],
    direction: { inbound, outbound },
    allowListed: false,
    facts: {
      listing: { ...listing, confidence, date, title, expiredAs: isExpired ? verdict : undefined },
      ...(isExploited && { vulnerability: { name: title, isExploited } }),
    },
    checkedAt: date ?? listing.copiedAt ?? 0,
  };
}
