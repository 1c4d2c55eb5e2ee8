import { pointsToSettings, problemWords } from '@/components/ui/problem-words';
import { counted, joined } from '@/components/ui/words';
import type { Run } from '@/lib/features/lists/list';

function whyWaiting({ state, problem, waitsUntil = 0 }: Run): string | undefined {
  if (!problem) return undefined;
  if (state === 'paused') return `${problemWords(problem)} Choose Resume to check the rest.`;
  const cause =
    problem.kind === 'rate-limit' ? 'Slowed down by the service’s rate limit' : 'The service did not answer';
  return `${cause}. Continues at ${new Date(waitsUntil).toLocaleTimeString()}.`;
}

export const progressWords = ({ state, done, total }: Run): string =>
  joined([
    state === 'paused' && 'Paused',
    state === 'cancelled' && 'Cancelled',
    `${done.toLocaleString('en')} of ${counted(total, 'lookup')} done`,
    state === 'running' && done === total && total > 0 && 'waiting for the service’s analyses',
  ]);

export function Progress({
  run,
  onCommand,
}: {
  run: Run;
  onCommand: (command: 'pause' | 'resume' | 'cancel') => void;
}) {
  const isPaused = run.state === 'paused';
  const explanation = whyWaiting(run);
  return (
    <div class="stack preview">
      <p class="muted">
        {joined([progressWords(run), !isPaused && 'continues if you close this tab', 'untick a row to leave it out'])}
      </p>
      <div class="line">
        <progress aria-label="Lookups done" value={run.done} max={run.total || 1} />
        <button
          type="button"
          class={isPaused ? 'primary' : undefined}
          onClick={() => onCommand(isPaused ? 'resume' : 'pause')}
        >
          {isPaused ? 'Resume' : 'Pause'}
        </button>
        <button type="button" onClick={() => onCommand('cancel')}>
          Cancel
        </button>
      </div>
      {explanation && (
        <p class="warning" role="alert">
          {explanation}{' '}
          {isPaused && run.problem && pointsToSettings(run.problem) && <a href="/options.html">Open the settings</a>}
        </p>
      )}
    </div>
  );
}
