// What checking would cost, said before anything is sent.
import { useId, useMemo } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Check } from '@/components/ui/choices';
import { joined } from '@/components/ui/words';
import { callsBySource, costOf, type Cost } from '@/lib/features/lists/cost';
import type { Choice } from '@/lib/features/lists/list';
import { withSecretsFlagged } from '@/lib/features/lists/row-status';
import type { Status } from '@/lib/features/settings/status';
import { noteOf } from '@/lib/intel/findings';
import { hasFailed, kindOfRow } from './sort-and-filter';
import { SourceChoice } from './source-choice';
import type { ListRow } from './use-list';

const MODES = { lookup: 'Full lookup', compromise: 'Compromise detection' } as const;

const some = (count: number, words: string) => count > 0 && `${count.toLocaleString('en')} ${words}`;

const costWords = (
  { cached, listed, internal, hidden, unserved, unasked, calls }: Cost,
  unticked: number,
  filteredOut: number,
  hasNotes: boolean,
) =>
  joined([
    some(cached, 'cached'),
    some(listed, hasNotes ? 'in feeds or team notes' : 'in feeds'),
    some(internal, 'internal, never sent'),
    some(unserved, 'not in your plan'),
    some(unasked, 'that no chosen source takes'),
    some(hidden, 'with a hidden destination'),
    some(unticked, 'not ticked'),
    some(filteredOut, 'hidden by the filter'),
    `${counted(calls, 'lookup')} to make`,
  ]);

type Props = {
  /** The rows that the filter shows. Nothing here touches a hidden row. */
  shown: readonly ListRow[];
  ticked: readonly ListRow[];
  filteredOut: number;
  choice: Choice;
  onChoice: (choice: Choice) => void;
  status: Status;
  isBusy: boolean;
  onCheck: (choice: Choice, most: number) => void;
};

export function Preview({ shown, ticked, filteredOut, status, isBusy, onChoice, onCheck, ...props }: Props) {
  const { settings, usage, askers, policy } = status;
  const hasKey = askers.length > 0;
  const hasFurther = status.sources.some(({ address }) => address);
  const sources = askers.flatMap(({ id, isUsual }) => ((props.choice.sources?.includes(id) ?? isUsual) ? id : []));
  const choice = useMemo(
    () => ({ ...props.choice, sources: hasKey ? sources : undefined }),
    [props.choice, sources.join(), hasKey],
  );
  const group = useId();
  const all = useMemo(() => Map.groupBy(shown, kindOfRow), [shown]);
  const chosen = useMemo(() => Map.groupBy(ticked, kindOfRow), [ticked]);
  const rows = useMemo(
    () => (choice.scans ? ticked.map((each) => withSecretsFlagged(each, settings)) : ticked),
    [ticked, choice],
  );
  const cost = useMemo(() => costOf(rows, choice), [rows, choice]);
  const calls = useMemo(
    () => (hasFurther ? callsBySource(rows, { ...choice, sources: askers.map(({ id }) => id) }) : {}),
    [rows, choice, askers.length],
  );
  const hasNotes = useMemo(() => ticked.some(({ findings }) => findings.some(noteOf)), [ticked]);
  const retry = { ...choice, onlyFailed: true };
  const retries = useMemo(() => costOf(ticked.filter(hasFailed), retry).calls, [ticked]);
  const notes = [
    cost.calls > (policy.listBudget ?? cost.calls) &&
      `Your organisation allows ${counted(policy.listBudget ?? 0, 'lookup')} in one run.`,
    choice.mode === 'compromise' &&
      'Compromise detection asks only whether contact with a host suggests compromise. Hashes and CVE ids get their full lookup.',
    chosen.has('url') &&
      !choice.scans &&
      (hasFurther
        ? 'Only the URL’s host is sent, and its hash to VirusTotal. Your team’s own MISP gets all of it.'
        : 'Only the URL’s host is sent.'),
    cost.calls > 0 &&
      (chosen.has('hash') || (choice.scans && chosen.has('url'))) &&
      'If the service is still analysing a file or a URL, Loupe asks again up to 12 times, and each may cost a lookup.',
    usage.allowance &&
      (hasFurther ? (calls[askers[0]?.id ?? ''] ?? 0) : cost.calls) > usage.allowance.left &&
      `About ${usage.allowance.left} of today’s free lookups are left, so the run will pause there.`,
  ];
  const isAllChecked = cost.cached + cost.listed > 0 && !cost.calls && !cost.unserved && !cost.unasked;
  return (
    <div class="stack preview">
      <p class="muted" role="status">
        {costWords(cost, shown.length - ticked.length, filteredOut, hasNotes)}
      </p>
      <div class="line choices">
        {isAllChecked ? (
          <strong>All checked</strong>
        ) : hasKey && cost.unserved > 0 && !cost.calls ? (
          <strong>Your plan cannot check the rest</strong>
        ) : hasKey ? (
          <button
            type="button"
            class={cost.calls ? 'primary' : undefined}
            disabled={isBusy || !ticked.length}
            onClick={() => onCheck(choice, cost.calls)}
          >
            Check {ticked.length.toLocaleString('en')} ({counted(cost.calls, 'lookup')})
          </button>
        ) : (
          <a href="/options.html" target="_blank">
            Add a key to check these
          </a>
        )}
        {hasKey && retries > 0 && (
          <button type="button" disabled={isBusy} onClick={() => onCheck(retry, retries)}>
            Retry failed lookups ({counted(retries, 'lookup')})
          </button>
        )}
        {hasKey && (
          <fieldset class="segments" aria-label="What to ask">
            {(['lookup', 'compromise'] as const).map((mode) => (
              <label key={mode}>
                <input
                  type="radio"
                  name={group}
                  checked={choice.mode === mode}
                  onChange={() => onChoice({ ...props.choice, mode })}
                />
                {MODES[mode]}
              </label>
            ))}
          </fieldset>
        )}
        {hasKey && cost.listed > 0 && (
          <Check
            label="Also look up values that are in feeds"
            checked={choice.evenIfListed ?? false}
            onChange={(evenIfListed) => onChoice({ ...props.choice, evenIfListed })}
          />
        )}
        {hasKey && all.has('url') && !policy.forbidUrlScans && (
          <Check
            label="Scan whole URLs"
            checked={choice.scans}
            onChange={(scans) => onChoice({ ...props.choice, scans })}
          />
        )}
      </div>
      {hasFurther && (
        <SourceChoice
          {...{ askers, calls }}
          chosen={sources}
          onChange={(next) => onChoice({ ...choice, sources: next })}
        />
      )}
      {hasKey && notes.some(Boolean) && <p class="muted small">{joined(notes, ' ')}</p>}
      {choice.scans && chosen.has('url') && (
        <p class="warning">
          The service gets each ticked URL whole, as the table shows it, and may visit it.
          {cost.flagged > 0 &&
            ` ${counted(cost.flagged, 'URL')} with an e-mail address, a token or an internal host will be checked by host only: open the row to review and scan it.`}
        </p>
      )}
    </div>
  );
}
