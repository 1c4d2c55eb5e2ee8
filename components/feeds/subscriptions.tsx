import { Failure } from '@/components/ui/failure';
import { useReply } from '@/components/ui/use-reply';
import { send } from '@/lib/platform/messages/send';
import { Catalogue, StarterSet } from './catalogue';
import { ListRow } from './list-row';
import { SubscribeForm } from './subscribe-form';
import './subscriptions.css';

/** The lists that are subscribed to or imported, or with `isNotes` the shared files of team notes. */
export function Subscriptions({ isNotes = false, isLocked }: { isNotes?: boolean; isLocked: boolean }) {
  const { value, error } = useReply(() => send({ type: 'subscriptions' }));
  const lists = value?.filter(({ meaning }) => (meaning === 'notes') === isNotes);
  const title = isNotes ? 'Shared notes' : 'Subscribed lists';
  const offersCatalogue = lists && !isNotes && !isLocked;
  return (
    <section class="panel stack subscriptions" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p class="muted">
          {isNotes
            ? 'Put an exported file at an address that your whole team subscribes to. Whoever can change that file can clear values.'
            : 'Block lists, cloud ranges, MISP events, TAXII collections and more. The format is recognised, and no key is needed.'}
        </p>
      </div>
      <Failure error={error} />
      {lists && lists.length > 0 && (
        <ul>
          {lists.map((list) => (
            <ListRow key={list.id} list={list} />
          ))}
        </ul>
      )}
      <SubscribeForm isNotes={isNotes} isLocked={isLocked} />
      {offersCatalogue && !lists.length && <StarterSet lists={lists} />}
      {offersCatalogue && <Catalogue lists={lists} />}
    </section>
  );
}
