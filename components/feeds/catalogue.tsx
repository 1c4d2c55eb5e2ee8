// The public lists on offer, each with its publisher and terms.
import { Failure } from '@/components/ui/failure';
import { useAttempt } from '@/components/ui/use-reply';
import { CATALOGUE, type CatalogueEntry } from '@/lib/features/subscriptions/catalogue';
import type { ListStatus } from '@/lib/features/subscriptions/commands';
import { send } from '@/lib/platform/messages/send';
import { withoutKey } from '@/lib/platform/settings/subscriptions';
import './subscriptions.css';

const subscribeTo = (entries: CatalogueEntry[]) =>
  send({ type: 'subscribe', lists: entries.map(({ address, name, meaning }) => ({ address, name, meaning })) });

const notIn = (lists: readonly ListStatus[]) =>
  CATALOGUE.filter(({ address }) => lists.every((list) => list.address !== withoutKey(address)));

function Offers({ entries, onAdd }: { entries: CatalogueEntry[]; onAdd?: (entry: CatalogueEntry) => void }) {
  return (
    <ul class="offers">
      {entries.map((entry) => (
        <li key={entry.name}>
          <strong>{entry.name}</strong>
          <span>{entry.about}</span>
          <span class="muted">
            {entry.publisher} ·{' '}
            <a href={entry.termsAt} target="_blank" rel="noreferrer">
              {entry.terms}
            </a>
          </span>
          {onAdd && (
            <button type="button" aria-label={`Add ${entry.name}`} onClick={() => onAdd(entry)}>
              Add
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

export function StarterSet({ lists }: { lists: readonly ListStatus[] }) {
  const { error, attempt } = useAttempt();
  const missing = notIn(lists).filter(({ isStarter }) => isStarter);
  if (!missing.length) return null;
  return (
    <div class="stack starter">
      <Offers entries={missing} />
      <div class="line">
        <button type="button" onClick={() => attempt(() => subscribeTo(missing))}>
          Get the starter set
        </button>
        <span class="muted">Each publisher sees only that you download its list.</span>
      </div>
      <Failure error={error} />
    </div>
  );
}

export function Catalogue({ lists }: { lists: readonly ListStatus[] }) {
  const { error, attempt } = useAttempt();
  const offered = notIn(lists);
  if (!offered.length) return null;
  return (
    <details>
      <summary class="muted">Choose from {offered.length} public lists</summary>
      <Offers entries={offered} onAdd={(entry) => attempt(() => subscribeTo([entry]))} />
      <Failure error={error} />
    </details>
  );
}
