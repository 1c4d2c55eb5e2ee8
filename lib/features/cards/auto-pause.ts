// When the service asks automatic checks to wait, that holds for every tab and frame, and after a reload.
import type { Indicator } from '@/lib/finder';
import { failed, problemOf, type Answer } from '@/lib/intel/findings';
import { retryAfterMs } from '@/lib/intel/problem';
import { currentSetup } from '@/lib/platform/settings/setup';
import { sessionStore } from '@/lib/platform/storage/session';
import { answerWithout, lookUp } from './look-up';

const store = sessionStore<{ connectionId?: string; from: number; until: number }>('auto-pause');

export async function lookUpUnlessPaused(indicator: Indicator, isPrivate: boolean): Promise<Answer> {
  const connectionId = (await currentSetup()).connection?.id;
  const pause = await store.get('latest');
  const now = Date.now();
  // A pause that seems to begin in the future is from before the clock was set back.
  if (pause && pause.connectionId === connectionId && pause.from <= now && now < pause.until)
    return answerWithout(
      indicator,
      failed({ kind: 'rate-limit', retryAfterSeconds: Math.ceil((pause.until - now) / 1000) }),
    );

  const answer = await lookUp(indicator, 'auto', isPrivate);
  const wait = Math.max(0, ...answer.findings.flatMap((finding) => problemOf(finding) ?? []).map(retryAfterMs));
  if (wait) await store.set('latest', { connectionId, from: Date.now(), until: Date.now() + wait });
  return answer;
}
