// One feed: what it holds, how its sync goes, and its settings.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { FEED_NAMES } from '@/lib/sources/feeds/names';
import { ago, joined, size } from '@/components/ui/words';
import { OLDEST_DAYS, packagesIn } from '@/lib/sources/feeds/schedule';
import type { FeedStatus, Progress, Receipt } from '@/lib/sources/feeds/state';
import type { Feed } from '@/lib/platform/settings/feeds';
import { visibleName } from '@/lib/features/files/file';
import { send } from '@/lib/platform/messages/send';
import type { Settings } from '@/lib/platform/settings/schema';
import { NumberField, RemovableList } from '@/components/settings/fields';
import { useAttempt } from '@/components/ui/use-reply';
import { failureWords } from './failure-words';

const ABOUT: Record<Feed, string> = {
  ioc: 'Hosts that compromised devices contact. Full download, then hourly updates.',
  'ip-reputation': 'Addresses that attack others. Hourly.',
  hash: 'Malicious files. Daily.',
  url: 'Malicious URLs. Daily.',
  actor: 'Threat actors and their aliases. Daily.',
  reports: 'Reports with their indicators and actors. Daily.',
  import: 'A list, a MISP event, a STIX bundle or a feed’s ZIP from disk. No key is needed.',
};

export const STAGE_WORDS: Record<Progress['stage'], string> = {
  waiting: 'Waiting for another feed',
  downloading: 'Downloading',
  reading: 'Reading',
  tidying: 'Finishing',
};

export function ahead(time: number): string {
  const minutes = Math.ceil((time - Date.now()) / 60_000);
  return minutes < 1 ? 'Now' : minutes < 90 ? `In ${minutes} min` : `In ${Math.round(minutes / 60)} h`;
}

const unreadWords = (count: number) => count > 0 && `${counted(count, 'object')} could not be read`;

function Receipts({ receipts }: { receipts: Receipt[] }) {
  return (
    <ul aria-label="Latest packages" aria-live="polite">
      {receipts.map(({ name, at, listed, unreadable, failure }, place) => (
        <li key={place} class={failure ? 'error' : 'muted'}>
          <bdi>{visibleName(name)}</bdi>:{' '}
          {failure
            ? failureWords(failure)
            : joined([`${counted(listed, 'value')} listed`, unreadWords(unreadable), ago(at)])}
        </li>
      ))}
    </ul>
  );
}

type Props = {
  status: FeedStatus & { feed: Feed };
  feedSettings: Settings['feeds'][Feed];
  onChange: (changes: Partial<Settings['feeds'][Feed]>) => void;
  children?: ComponentChildren;
};

function Details({ status, feedSettings, onChange }: Props) {
  const {
    feed,
    bytes,
    syncedAt,
    nextAt,
    currentTo,
    isStale,
    packagesLeft,
    progress,
    failure,
    unreadable,
    givenUp,
    receipts,
    formerHost,
  } = status;
  const [isAsking, setAsking] = useState(false);
  const [hasAskedForSync, setAskedForSync] = useState(false);
  const { error, attempt } = useAttempt();
  const isImport = feed === 'import';
  const command = (name: 'sync' | 'remove') => attempt(() => send({ type: 'command-feed', feed, command: name }));
  function syncNow(): void {
    setAskedForSync(true);
    command('sync');
  }
  function remove(): void {
    setAsking(false);
    command('remove');
  }
  const isUpToDate = feedSettings.isOn && !(packagesLeft || failure || givenUp || progress || isStale || formerHost);
  const facts = {
    Entries: `${status.isEstimate ? 'About ' : ''}${status.entries.toLocaleString('en')}`,
    ...(status.actors > 0 && { Actors: status.actors.toLocaleString('en') }),
    Space: size(bytes),
    [isImport ? 'Last import' : 'Last sync']: syncedAt ? ago(syncedAt) : 'Never',
    ...(!isImport && {
      'Next sync': nextAt === undefined ? (feedSettings.isOn ? 'Needs a key' : 'Off') : ahead(nextAt),
    }),
  };
  const shownReceipts = isImport ? receipts : receipts.filter((each) => each.failure);
  const gaps = joined([
    !isImport && unreadWords(unreadable),
    givenUp > 0 && `${counted(givenUp, 'package')} never arrived`,
  ]);
  return (
    <>
      <dl>
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {progress && (
        <div class="line">
          <span class="muted">
            {joined([
              joined([STAGE_WORDS[progress.stage], progress.name && visibleName(progress.name)], ' '),
              packagesLeft > 1 && `${packagesLeft} to go`,
            ])}
          </span>
          <progress
            aria-label={STAGE_WORDS[progress.stage]}
            {...(progress.share !== undefined && { value: progress.share })}
          />
        </div>
      )}
      {isStale && currentTo && (
        <p class="warning">Its newest package is from {ago(currentTo)}, so newer threats are missing.</p>
      )}
      {formerHost && (
        <p class="muted">
          These entries are from {formerHost}, your earlier address. They stay until the new address sends new ones.
        </p>
      )}
      {failure && failure.kind !== 'bad-package' && (feedSettings.isOn || isImport) && (
        <p class={failure.kind === 'not-published' ? 'muted' : 'warning'} role="status">
          {failureWords(failure)}
        </p>
      )}
      {status.files && status.files.length > 0 && (
        <RemovableList
          items={status.files}
          removal={(name) => `Remove ${name}`}
          onChange={(rest) =>
            attempt(() =>
              send({ type: 'remove-imported', name: status.files?.find((name) => !rest.includes(name)) ?? '' }),
            )
          }
        >
          {(name) => <bdi>{visibleName(name)}</bdi>}
        </RemovableList>
      )}
      {shownReceipts.length > 0 && <Receipts receipts={shownReceipts} />}
      {gaps && <p class="muted">{gaps}.</p>}
      <Failure error={error} />
      <div class="line settings">
        <NumberField
          label="Days to keep"
          value={feedSettings.keepDays}
          min={1}
          max={3650}
          onChange={(keepDays) => onChange({ keepDays })}
        />
        {!isImport && feed !== 'ioc' && (
          <NumberField
            label="Past days"
            value={feedSettings.pastDays}
            min={1}
            max={OLDEST_DAYS}
            onChange={(pastDays) => onChange({ pastDays })}
          />
        )}
        <span class="muted" role="status">
          {isAsking ? 'Delete its entries?' : hasAskedForSync && isUpToDate && 'Up to date.'}
        </span>
        {isAsking && (
          <button type="button" class="primary" onClick={remove}>
            Delete
          </button>
        )}
        {!isImport && !isAsking && nextAt !== undefined && (
          <button type="button" onClick={syncNow}>
            Sync now
          </button>
        )}
        {(syncedAt !== undefined || bytes > 0 || progress || receipts.length > 0) && (
          <button type="button" onClick={() => setAsking(!isAsking)}>
            {isAsking ? 'Cancel' : 'Remove'}
          </button>
        )}
      </div>
    </>
  );
}

export function FeedPanel({ status, feedSettings, onChange, children }: Props) {
  const { feed, isStale, syncedAt, bytes, progress, receipts } = status;
  const [isOpen, setOpen] = useState(false);
  const isImport = feed === 'import';
  // A feed that is off and holds nothing takes one line.
  const isUnused = !(isImport || feedSettings.isOn || syncedAt || bytes || progress || receipts.length);
  const firstDownloads =
    feed === 'ioc' || isImport ? 1 : packagesIn(feed, Math.min(feedSettings.pastDays, feedSettings.keepDays));
  return (
    <section class="panel stack feed" aria-label={FEED_NAMES[feed]}>
      <header class="line">
        <h2>{FEED_NAMES[feed]}</h2>
        {isStale && <span class="pill severity suspicious">Stale</span>}
        <p class="muted">{ABOUT[feed]}</p>
        {isUnused && (
          <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Starts with {counted(firstDownloads, 'download')}
          </button>
        )}
        {!isImport && (
          <Check label="Keep in sync" checked={feedSettings.isOn} onChange={(isOn) => onChange({ isOn })} />
        )}
      </header>
      {children}
      {(!isUnused || isOpen) && <Details {...{ status, feedSettings, onChange }} />}
    </section>
  );
}
