import { useLayoutEffect, useState } from 'preact/hooks';
import type { Status } from '@/lib/features/settings/status';
import { send } from '@/lib/platform/messages/send';
import type { Settings } from '@/lib/platform/settings/schema';
import { useAttempt } from './use-reply';

type Unconfirmed = { changes: Partial<Settings>; underWay: number };

/** A change shows at once and the next one builds on it, without waiting for the worker to say it back. */
export function useSettings(status: Status) {
  const [unconfirmed, setUnconfirmed] = useState<Unconfirmed>({ changes: {}, underWay: 0 });
  const { error, attempt } = useAttempt();
  // A plain effect runs a frame late, and could take a status from before a change for the one that confirms it.
  useLayoutEffect(() => setUnconfirmed((now) => (now.underWay ? now : { changes: {}, underWay: 0 })), [status, error]);

  const settings = { ...status.settings, ...unconfirmed.changes };

  /** The worker is also told what was shown, so that it keeps the entries that another tab has changed since. */
  function change(changes: Partial<Settings>): void {
    const seen = Object.fromEntries(Object.entries(settings).filter(([name]) => name in changes));
    setUnconfirmed((now) => ({ changes: { ...now.changes, ...changes }, underWay: now.underWay + 1 }));
    const settle = () => setUnconfirmed((now) => ({ ...now, underWay: now.underWay - 1 }));
    // A status that was asked for before the change may still be on its way, and this one comes in behind it.
    const confirm = () => send({ type: 'status' });
    attempt(() => send({ type: 'change-settings', changes, seen }).then(confirm).finally(settle));
  }
  return { settings, change, error };
}
