// The team's notes as a source. They are matched on this machine.
import { candidatesOf, rangeCandidatesOf, type Candidate } from '@/lib/intel/candidates';
import { bare, keyOf } from '@/lib/intel/indicator';
import type { Indicator } from '@/lib/finder';
import type { Setup } from '@/lib/platform/settings/setup';
import type { LocalAnswer, LocalSource } from '@/lib/sources/source';
import { TEAM_SOURCE } from './note';
import { loadedNotes, OWN_NOTES, type HeldNote } from './store';

const NAME = 'Your team';

export const isInUse = ({ origin }: HeldNote, { subscriptions }: Setup): boolean =>
  origin === OWN_NOTES || subscriptions.some(({ id }) => id === origin);

function answerOf(note: HeldNote, { type, value, relation, range }: Candidate): LocalAnswer {
  const { id, verdict, text, ticket, author, expires, date } = note;
  const isExpired = expires !== undefined && expires <= Date.now();
  return {
    subject: bare({ type, value }),
    relation,
    variant: id,
    currentUntil: isExpired ? undefined : expires,
    assessment: {
      verdict: verdict === 'malicious' && !isExpired ? 'malicious' : 'unknown',
      labels: [],
      reasons: [],
      allowListed: false,
      facts: {
        listing: { origin: NAME, date, range, expiredAs: isExpired && verdict === 'malicious' ? verdict : undefined },
        note: { id, text, ticket, author, expires, isExpired, isCleared: verdict === 'cleared' },
      },
      checkedAt: date,
    },
  };
}

/** A note on a value holds for all its ports. One on a port holds for that port only. */
const withItsPort = (indicator: Indicator): Candidate[] =>
  indicator.port === undefined ? [] : [{ ...indicator, key: keyOf(indicator), relation: 'exact' }];

export const team: LocalSource = {
  kind: 'local',
  id: TEAM_SOURCE,
  name: NAME,
  canSayBenign: false,
  leavesNoEvidence: true,
  async match(indicators, setup) {
    const { byKey, rangeSizes } = await loadedNotes();
    if (!byKey.size) return [];
    return indicators.map((indicator) =>
      [
        ...withItsPort(indicator),
        ...candidatesOf(indicator),
        ...rangeCandidatesOf(indicator, rangeSizes, (key) => byKey.has(key)),
      ].flatMap((candidate) =>
        (byKey.get(candidate.key) ?? [])
          .filter((note) => isInUse(note, setup))
          .map((note) => answerOf(note, candidate)),
      ),
    );
  },
};
