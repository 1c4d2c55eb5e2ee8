// Keeps a service's calls within its limit for a minute, and within a wait that it has asked for.
import { MINUTE_MS } from '@/lib/intel/durations';
import { sessionStore } from '@/lib/platform/storage/session';

type Pace = { times: number[]; ban?: { from: number; until: number } };

const store = sessionStore<Pace>('pace');

/** Takes a place for one call, or gives the seconds until there is one. A time in the future is from before the clock was put back. */
export async function takeTurn(connectionId: string, perMinute: number): Promise<number | undefined> {
  let waitMs = 0;
  await store.update(connectionId, ({ times, ban } = { times: [] }) => {
    const now = Date.now();
    const recent = times.filter((time) => time <= now && now - time < MINUTE_MS);
    const freeAt = recent.length < perMinute ? 0 : (recent.at(-perMinute) ?? 0) + MINUTE_MS;
    waitMs = Math.max(freeAt, ban && ban.from <= now ? ban.until : 0) - now;
    return { times: waitMs > 0 ? recent : [...recent, now], ban };
  });
  return waitMs > 0 ? Math.ceil(waitMs / 1000) : undefined;
}

export const pauseFor = (connectionId: string, ms: number): Promise<void> =>
  store.update(connectionId, (pace = { times: [] }) => ({
    ...pace,
    ban: { from: Date.now(), until: Date.now() + ms },
  }));
