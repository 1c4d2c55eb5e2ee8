// When the service asks automatic checks to wait, that holds for every tab and frame, and after a reload.
import type { Indicator } from '@/lib/finder';
import type { Answer } from '@/lib/intel/findings';
import { retryAfterMs } from '@/lib/intel/problem';
import { heldAnswer, lookUp } from '@/lib/lookup/resolve';
import { currentSetup } from '@/lib/platform/settings/setup';
import { memoryShelf } from '@/lib/platform/storage/store';

const shelf = memoryShelf<{ connectionId?: string; from: number; until: number }>('auto-pause');

export async function lookUpUnlessPaused(indicator: Indicator, isPrivate: boolean): Promise<Answer> {
  const connectionId = (await currentSetup()).connection?.id;
  const pause = await shelf.get('latest');
  const now = Date.now();
  // A pause that seems to begin in the future is from before the clock was set back.
  if (pause && pause.connectionId === connectionId && pause.from <= now && now < pause.until) {
    const problem = { kind: 'rate-limit', retryAfterSeconds: Math.ceil((pause.until - now) / 1000) } as const;
    const held = await heldAnswer(indicator, 'on-request');
    return {
      ...held,
      findings: held.findings.map((each) => ({ ...each, outcome: { state: 'not-checked', problem } })),
    };
  }

  const answer = await lookUp(indicator, { action: 'auto', isPrivate });
  const waits = answer.findings.map(({ outcome }) =>
    outcome.state === 'not-checked' ? retryAfterMs(outcome.problem) : 0,
  );
  const wait = Math.max(0, ...waits);
  if (wait) await shelf.set('latest', { connectionId, from: Date.now(), until: Date.now() + wait });
  return answer;
}
