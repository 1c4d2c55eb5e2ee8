import { counted } from '@/lib/intel/counted';
import { pointsToSettings, problemWords } from '@/components/ui/problem-words';
import { joined } from '@/components/ui/words';
import type { Lane, Run } from '@/lib/features/lists/list';
import type { Status } from '@/lib/features/settings/status';

type Command = (command: 'pause' | 'resume' | 'cancel', source?: string) => void;

export const progressWords = ({ state, done, total }: Run): string =>
  joined([
    state === 'paused' && 'Paused',
    state === 'cancelled' && 'Cancelled',
    `${done.toLocaleString('en')} of ${counted(total, 'lookup')} done`,
    state === 'running' && done === total && total > 0 && 'waiting for the service’s analyses',
  ]);

function WhyWaiting({ lane: { state, problem, waitsUntil = 0 }, isFurther }: { lane: Lane; isFurther: boolean }) {
  if (!problem || state === 'done') return null;
  const cause =
    problem.kind === 'rate-limit' ? 'Slowed down by the service’s rate limit' : 'The service did not answer';
  return (
    <p class="warning" role="alert">
      {state === 'paused'
        ? `${problemWords(problem)} Choose Resume to check the rest. `
        : `${cause}. Continues at ${new Date(waitsUntil).toLocaleTimeString()}.`}
      {state === 'paused' && pointsToSettings(problem) && (
        <a href={isFurther ? '/options.html#sources' : '/options.html'}>Open the settings</a>
      )}
    </p>
  );
}

function LaneLine({ id, name, lane, onCommand }: { id: string; name: string; lane: Lane; onCommand: Command }) {
  const [command, label] = lane.state === 'paused' ? (['resume', 'Resume'] as const) : (['pause', 'Pause'] as const);
  return (
    <div class="line">
      <strong>{name}</strong>
      <span class="muted">
        {joined([
          lane.state === 'paused' && 'Paused',
          `${lane.done.toLocaleString('en')} of ${lane.total.toLocaleString('en')}`,
        ])}
      </span>
      {lane.state !== 'done' && (
        <button type="button" class="link" aria-label={`${label} ${name}`} onClick={() => onCommand(command, id)}>
          {label}
        </button>
      )}
    </div>
  );
}

export function Progress({ run, status, onCommand }: { run: Run; status: Status; onCommand: Command }) {
  const isPaused = run.state === 'paused';
  const lanes = Object.entries(run.lanes);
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
      {lanes.map(([id, lane]) => {
        const further = status.sources.find((each) => each.id === id);
        const name = (further ?? status.askers.find((each) => each.id === id))?.name ?? id;
        return (
          (lanes.length > 1 || lane.problem) && (
            <div key={id} class="lanes">
              {(lanes.length > 1 || further) && <LaneLine {...{ id, name, lane, onCommand }} />}
              <WhyWaiting lane={lane} isFurther={Boolean(further)} />
            </div>
          )
        );
      })}
    </div>
  );
}
