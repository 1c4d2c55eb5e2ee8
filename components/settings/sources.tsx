// The further sources: each with its key, what it is told, and its limits.
import { useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '@/lib/intel/counted';
import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { problemWords } from '@/components/ui/problem-words';
import { useAttempt } from '@/components/ui/use-reply';
import { joined } from '@/components/ui/words';
import type { SourceStatus } from '@/lib/features/sources/status';
import { send } from '@/lib/platform/messages/send';
import { Field, NumberField, Panel, type PartProps } from './fields';

type Props = PartProps & { source: SourceStatus; all: readonly SourceStatus[] };

const canConnect = ({ isForbidden, given }: SourceStatus) => !isForbidden && !given?.hasKey;

function ConnectForm({ source, all }: Props) {
  const { id, name, offer, given, address: inUse } = source;
  const [typed, setTyped] = useState<{ address?: string; key?: string; isOwn?: boolean; isShared?: boolean }>({});
  const [said, say] = useState('');
  const [isTesting, setTesting] = useState(false);
  const { error, attempt } = useAttempt();
  const usual = given?.address ?? offer.address ?? '';
  const { address = given?.address ?? inUse ?? usual, key = '', isOwn = source.isOwn } = typed;
  const siblings = all.filter(
    (each) => each !== source && offer.maker && each.offer.maker === offer.maker && canConnect(each),
  );
  // A key for a gateway may not be the maker's own.
  const isShared =
    typed.isShared ??
    (address === usual && siblings.every((each) => (each.address ?? each.offer.address) === each.offer.address));

  async function connect(): Promise<void> {
    const others = isShared && key ? siblings : [];
    const words: string[] = [];
    for (const each of [source, ...others]) {
      say(`Testing ${each.name}…`);
      const to = each === source ? { address, isOwn } : { address: each.address ?? '' };
      const { isConnected, problem } = await send({ type: 'connect-source', id: each.id, key, ...to });
      if (problem && !isConnected && each === source) throw new Error(`Not connected. ${problemWords(problem)}`);
      words.push(
        joined([`${each.name} is ${isConnected ? '' : 'not '}connected.`, problem && problemWords(problem)], ' '),
      );
    }
    setTyped({});
    say(words.join(' '));
  }
  function submit(event: Event): void {
    event.preventDefault();
    attempt(async () => {
      setTesting(true);
      try {
        await connect();
      } catch (failure) {
        say('');
        throw failure;
      } finally {
        setTesting(false);
      }
    });
  }
  const change = (changes: typeof typed) => setTyped((before) => ({ ...before, ...changes }));
  return (
    <form class="stack" onSubmit={submit}>
      <div class="columns">
        <Field label={`${name} address`} hint={offer.address ? 'Or that of your gateway.' : 'Your team’s server.'}>
          {(control) => (
            <input
              {...control}
              value={address}
              placeholder="https://"
              required
              spellcheck={false}
              disabled={Boolean(given?.address)}
              onInput={({ currentTarget }) => change({ address: currentTarget.value })}
            />
          )}
        </Field>
        <Field
          label={`${name} key`}
          hint={
            <>
              {offer.keyPage && (
                <a href={offer.keyPage} target="_blank" rel="noreferrer">
                  Get a key
                </a>
              )}
              {offer.keyPage && '. '}It stays in this browser and is never shown again.
            </>
          }
        >
          {(control) => (
            <input
              {...control}
              type="password"
              autocomplete="off"
              value={key}
              placeholder={inUse ? 'A key is stored' : ''}
              onInput={({ currentTarget }) => change({ key: currentTarget.value })}
            />
          )}
        </Field>
      </div>
      {siblings.length > 0 && (
        <Check
          label={`Use this key for ${siblings.map((each) => each.name).join(' and ')} too`}
          checked={isShared}
          onChange={(checked) => change({ isShared: checked })}
        />
      )}
      {offer.isTeams && (
        <Check
          label="This is our team’s own server. It may be told internal values and whole URLs."
          checked={isOwn}
          disabled={given?.isOwn !== undefined}
          onChange={(checked) => change({ isOwn: checked })}
        />
      )}
      <div class="line">
        <button type="submit" class={inUse ? undefined : 'primary'} disabled={isTesting}>
          {inUse ? 'Test and save' : 'Connect'}
        </button>
        {inUse && (
          <button
            type="button"
            onClick={() =>
              attempt(() => send({ type: 'disconnect-source', id }).then(() => say('The key is deleted.')))
            }
          >
            Disconnect
          </button>
        )}
        <span class="muted" role="status">
          {said || 'The test is one lookup of an example value.'}
        </span>
      </div>
      <Failure error={error} />
    </form>
  );
}

function Options({ source: { id, name, offer, options, given }, settings, change }: Props) {
  const own = settings.sources[id];
  const set = (changes: typeof own) => change({ sources: { ...settings.sources, [id]: { ...own, ...changes } } });
  return (
    <>
      <Check
        label={`Ask ${name} on hover too`}
        checked={given?.onHover ?? own?.onHover ?? options.onHover}
        disabled={given?.onHover !== undefined}
        onChange={(onHover) => set({ onHover })}
      />
      <div class="numbers">
        <NumberField
          label="Lookups a minute"
          value={options.perMinute}
          min={1}
          max={10_000}
          onChange={(perMinute) => set({ perMinute })}
        />
        <NumberField
          label="Lookups a day"
          value={options.perDay}
          min={1}
          max={10_000_000}
          onChange={(perDay) => set({ perDay })}
        />
        <NumberField
          label="Hours to keep an answer"
          value={options.cacheHours}
          min={0.1}
          max={2160}
          step="any"
          onChange={(cacheHours) => set({ cacheHours })}
        />
        {Object.entries(offer.thresholds).map(([threshold, { label, value }]) => (
          <NumberField
            key={threshold}
            label={label}
            value={options.thresholds[threshold] ?? value}
            min={1}
            max={100}
            onChange={(chosen) => set({ thresholds: { ...own?.thresholds, [threshold]: chosen } })}
          />
        ))}
      </div>
    </>
  );
}

function stateWords({ isForbidden, address, options, given, callsToday }: SourceStatus): string {
  if (isForbidden) return 'Forbidden by policy';
  if (!address) return 'Not connected';
  const asked = options.onHover ? 'Asked on hover' : 'Asked on request';
  return joined([asked, given && 'set by policy', `${counted(callsToday, 'lookup')} today`]);
}

function Source(props: Props) {
  const { source } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="source" aria-label={source.name} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong>{source.name}</strong> <span class={source.address ? undefined : 'muted'}>{stateWords(source)}</span>
      </summary>
      {isOpen && (
        <div class="stack">
          <p>
            {source.offer.told} {source.offer.terms}
          </p>
          {canConnect(source) && <ConnectForm {...props} />}
          {source.address && <Options {...props} />}
        </div>
      )}
    </details>
  );
}

export function Sources({ sources, ...part }: PartProps & { sources: readonly SourceStatus[] }) {
  // The browser has looked for the address's target before this part was drawn.
  useLayoutEffect(
    () => void (location.hash === '#sources' && document.querySelector('#sources')?.scrollIntoView()),
    [],
  );
  return (
    <Panel
      id="sources"
      title="Second opinions"
      about="Each source is one more party that learns what you look up. It is off until you connect it, and needs no ThreatBook key."
    >
      <div>
        {sources.map((source) => (
          <Source key={source.id} {...part} source={source} all={sources} />
        ))}
      </div>
    </Panel>
  );
}
