import { Failure } from '@/components/ui/failure';
import type { Route } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { useAttempt } from '@/components/ui/use-reply';

export function FromPrivate({ ticket, onGo }: { ticket: string; onGo: (route: Route) => void }) {
  const { error, attempt } = useAttempt();
  async function agree(): Promise<void> {
    const route = await send({ type: 'take-over', ticket });
    if (!route) throw new Error('The value is gone, because the private window was closed. Look it up here instead.');
    onGo(route);
  }
  async function decline(): Promise<void> {
    await send({ type: 'take-over', ticket });
    onGo({ view: 'lookup', text: '' });
  }
  return (
    <section class="panel stack">
      <div>
        <h2>Leave the private window?</h2>
        <p class="muted">
          The workbench runs in a normal window. If you continue, the value goes into the browser’s history, and its
          answer in the cache.
        </p>
      </div>
      <div class="line">
        <button type="button" class="primary" onClick={() => attempt(agree)}>
          Look it up here
        </button>
        <button type="button" onClick={() => attempt(decline)}>
          Cancel
        </button>
      </div>
      <Failure error={error} />
    </section>
  );
}
