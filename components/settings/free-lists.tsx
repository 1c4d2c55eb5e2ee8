import { counted } from '@/lib/intel/counted';
import { StarterSet } from '@/components/feeds/catalogue';
import { useReply } from '@/components/ui/use-reply';
import { send } from '@/lib/platform/messages/send';
import { Panel } from './fields';

/** For a user with no key yet. */
export function FreeLists() {
  const lists = useReply(() => send({ type: 'subscriptions' })).value;
  if (!lists) return null;
  return (
    <Panel title="Free lists" about="They need no key. They are matched on this machine, so no indicator is sent.">
      <StarterSet lists={lists} />
      {lists.length > 0 && (
        <p role="status">
          You have {counted(lists.length, 'list')}. See how they are doing under{' '}
          <a href="/workbench.html#/feeds">Feeds</a>.
        </p>
      )}
    </Panel>
  );
}
