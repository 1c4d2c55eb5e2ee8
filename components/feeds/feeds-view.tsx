import { useState } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import { Loading } from '@/components/ui/loading';
import { storeIncoming } from '@/lib/sources/feeds/store/disk';
import type { Feed } from '@/lib/platform/settings/feeds';
import type { Status } from '@/lib/features/settings/status';
import { send } from '@/lib/platform/messages/send';
import { LOCKED } from '@/lib/platform/settings/locks';
import { DropZone } from '@/components/files/drop-zone';
import { Field } from '@/components/settings/fields';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { useSettings } from '@/components/ui/use-settings';
import { Actors } from './actors';
import { FeedPanel } from './feed-panel';
import { Subscriptions } from './subscriptions';
import './feeds.css';

async function handOver(files: File[]): Promise<void> {
  for (const [at, file] of files.entries()) {
    await storeIncoming({ id: crypto.randomUUID(), name: file.name, file, addedAt: Date.now() + at }).catch(() => {
      throw new Error(`“${file.name}” could not be copied. The disk may be full, or the file may be gone.`);
    });
    await send({ type: 'command-feed', feed: 'import', command: 'sync' });
  }
}

function Token({ hasFeedToken, address, policy }: Status) {
  const [typed, setTyped] = useState('');
  const { error, attempt } = useAttempt();
  const save = (token: string) => attempt(() => send({ type: 'set-feed-token', token }).then(() => setTyped('')));
  function submit(event: Event): void {
    event.preventDefault();
    save(typed);
  }
  const isLocked = !address || policy.hasFeedToken;
  const hint = policy.hasFeedToken ? (
    LOCKED
  ) : hasFeedToken ? (
    <button type="button" class="link" onClick={() => save('')}>
      Forget it, and use the key
    </button>
  ) : (
    'Needed only if your feeds use a different token from the key. It is kept like the key, and never shown again.'
  );
  return (
    <form class="panel token" onSubmit={submit}>
      <Field label="Feed token" hint={hint} error={error}>
        {(control) => (
          <div class="line">
            <input
              {...control}
              type="password"
              autocomplete="off"
              required
              disabled={isLocked}
              placeholder={hasFeedToken ? 'A token is stored' : 'The key is used'}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            <button type="submit" disabled={isLocked}>
              Save
            </button>
          </div>
        )}
      </Field>
    </form>
  );
}

function Panels({ status }: { status: Status }) {
  const feeds = useReply(() => send({ type: 'feeds' }));
  const { settings, change, error: unsaved } = useSettings(status);
  const { error, attempt } = useAttempt();
  const panel = (feed: Feed) => {
    const own = feeds.value?.find((each) => each.feed === feed);
    return (
      own && (
        <FeedPanel
          key={feed}
          status={own}
          feedSettings={settings.feeds[feed]}
          onChange={(changes) =>
            change({ feeds: { ...settings.feeds, [feed]: { ...settings.feeds[feed], ...changes } } })
          }
        >
          {feed === 'import' && (
            <DropZone
              label="Import a package"
              hint="Read on this machine, never sent."
              onFiles={(files) => attempt(() => handOver(files))}
            />
          )}
          {feed === 'import' && <Failure error={error} />}
        </FeedPanel>
      )
    );
  };
  if (!feeds.value)
    return feeds.error ? <Failure error={`The feeds could not be read: ${feeds.error}`} /> : <Loading />;
  return (
    <>
      <Failure error={unsaved && `The change was not stored: ${unsaved}`} />
      <Subscriptions isLocked={status.policy.lockSubscriptions} />
      <div class="feeds">{feeds.value.map(({ feed }) => feed !== 'import' && panel(feed))}</div>
      <div class="feeds wide">
        <div class="stack">
          {panel('import')}
          <Token {...status} />
        </div>
        <Actors />
      </div>
    </>
  );
}

export function FeedsView() {
  const { value, error } = useReply(() => send({ type: 'status' }));
  return (
    <>
      <p class="muted">
        Feeds and lists are matched on this machine, so a Console site shows their verdicts and nothing is sent. Not
        listed does not mean safe.
      </p>
      <Failure error={error} />
      {value && <Panels status={value} />}
    </>
  );
}
