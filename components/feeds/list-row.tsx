// One subscribed or imported list: what it means, how fresh it is, and its buttons.
import { useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { useAttempt } from '@/components/ui/use-reply';
import { ago, joined } from '@/components/ui/words';
import { visibleName } from '@/lib/features/files/file';
import type { ListStatus } from '@/lib/features/subscriptions/commands';
import { send } from '@/lib/platform/messages/send';
import { MEANINGS } from '@/lib/platform/settings/subscriptions';
import { listFailureWords } from './failure-words';
import { ahead, STAGE_WORDS } from './feed-panel';

const MEANING_WORDS: Record<ListStatus['meaning'], string> = {
  malicious: 'Malicious',
  suspicious: 'Suspicious',
  context: 'Context',
  mixed: 'Set by each entry',
  notes: 'Team notes',
};

function factWords({ entries, skipped, meaning, copiedAt, confirmedAt, nextAt, address }: ListStatus): string {
  if (copiedAt === undefined && confirmedAt === undefined) return 'Not fetched yet';
  return joined([
    meaning === 'notes'
      ? counted(entries, 'note')
      : `${entries.toLocaleString('en')} ${entries === 1 ? 'entry' : 'entries'}`,
    skipped.reserved > 0 && `${counted(skipped.reserved, 'private or reserved range')} skipped`,
    skipped.patterns > 0 && `${counted(skipped.patterns, 'pattern')} skipped`,
    skipped.unreadable > 0 && `${skipped.unreadable.toLocaleString('en')} could not be read`,
    address ? `checked ${ago(confirmedAt ?? 0)}` : `imported ${ago(copiedAt ?? 0)}`,
    nextAt !== undefined && nextAt > Date.now() && `next ${ahead(nextAt).toLowerCase()}`,
  ]);
}

export function ListRow({ list }: { list: ListStatus }) {
  const { id, meaning, hasOwnMeaning, address, isLocked, isStale, failure, progress, remarks = [], entries } = list;
  const name = visibleName(list.name);
  const [asking, setAsking] = useState<'name' | 'remove'>();
  const { error, attempt } = useAttempt();
  const command = (wanted: 'sync' | 'remove') =>
    attempt(() => send({ type: 'command-subscription', id, command: wanted }));
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const typed = event.currentTarget instanceof HTMLFormElement && new FormData(event.currentTarget).get('name');
    setAsking(undefined);
    if (asking === 'remove') command('remove');
    else attempt(() => send({ type: 'change-subscription', id, changes: { name: String(typed) } }));
  }
  return (
    <li class="subscription" aria-label={name}>
      <div class="line">
        <div>
          <strong>
            <bdi>{name}</bdi>
          </strong>{' '}
          {isStale && <span class="pill severity suspicious">Stale</span>} <span class="muted">{address}</span>
          <p class="muted" role="status">
            {progress ? `${STAGE_WORDS[progress.stage]}…` : factWords(list)}
          </p>
        </div>
        {hasOwnMeaning || isLocked || meaning === 'notes' ? (
          <span class="muted">{joined([MEANING_WORDS[meaning], isLocked && 'set by policy'], ', ')}</span>
        ) : (
          <select
            aria-label={`Meaning of ${name}`}
            value={meaning}
            onChange={({ currentTarget }) =>
              attempt(() =>
                send({ type: 'change-subscription', id, changes: { meaning: MEANINGS[currentTarget.selectedIndex] } }),
              )
            }
          >
            {MEANINGS.map((each) => (
              <option key={each} value={each}>
                {MEANING_WORDS[each]}
              </option>
            ))}
          </select>
        )}
        {address && (
          <button type="button" onClick={() => command('sync')}>
            Sync now
          </button>
        )}
        {!isLocked && (
          <>
            <button type="button" onClick={() => setAsking('name')}>
              Rename
            </button>
            <button type="button" onClick={() => setAsking('remove')}>
              Remove
            </button>
          </>
        )}
      </div>
      {asking && (
        <form key={asking} class="line" onSubmit={submit}>
          {asking === 'name' ? (
            <input name="name" aria-label={`Name of ${name}`} maxLength={120} defaultValue={list.name} />
          ) : (
            <span>Delete this list and its entries?</span>
          )}
          <button type="submit" class="primary">
            {asking === 'name' ? 'Save' : 'Delete'}
          </button>
          <button type="button" onClick={() => setAsking(undefined)}>
            Cancel
          </button>
        </form>
      )}
      {failure && (
        <p class="warning">
          {listFailureWords(failure)} {entries > 0 && 'The last good copy is kept.'}
        </p>
      )}
      {remarks.map((remark) => (
        <p key={remark} class="muted">
          {remark}
        </p>
      ))}
      <Failure error={error} />
    </li>
  );
}
