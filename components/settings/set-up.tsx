// The one form with a Save button: nothing should be sent before the user's own names and networks are known.
import { useRef, useState } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import { problemWords } from '@/components/ui/problem-words';
import type { Problem } from '@/lib/intel/problem';
import type { Status } from '@/lib/features/settings/status';
import { send, type ReplyTo } from '@/lib/platform/messages/send';
import { LOCKED } from '@/lib/platform/settings/locks';
import { useAttempt } from '@/components/ui/use-reply';
import { ConnectionTest } from './connection-test';
import { Field, Panel } from './fields';
import {
  editedFields,
  errorIn,
  formOf,
  hasUnsavedConnection,
  settingsChanges,
  withTyped,
  type Edits,
  type FieldName,
} from './set-up-form';
import { useStatusLine, type Topic } from './use-status-line';

const KNOWN_ADDRESS = 'https://api.threatbook.io';
const KEY_PAGE = 'https://i.threatbook.io/my-api';

const aboutForm: Topic = ({ connectionId, own }) => [connectionId, own.ownDomains, own.ownNetworks, own.defaultLevel];
const aboutConnection: Topic = ({ connectionId }) => connectionId;

/** The service gives these answers only to a key that it knows. */
const KEY_IS_KNOWN = new Set<Problem['kind']>(['not-in-plan', 'quota', 'forbidden']);
const KEY_IS_REFUSED = new Set<Problem['kind']>([
  'key-wrong',
  'key-expired',
  'key-disabled',
  'account-disabled',
  'address-not-bound',
]);

function keyWarning({ problem }: ReplyTo<'check-key'>): string | undefined {
  if (!problem || KEY_IS_KNOWN.has(problem.kind)) return undefined;
  const outcome = KEY_IS_REFUSED.has(problem.kind) ? 'it does not work' : 'it could not be checked';
  return `The key is stored, but ${outcome}. ${problemWords(problem)}`;
}

function savedWords(before: Status, after: Status): string {
  if (after.hasKey) return 'Saved.';
  return before.hasKey
    ? 'Saved. The address changed, so the old key was dropped: enter one for the new address.'
    : 'Saved. With no key, the free lists below can give verdicts.';
}

/** The page hears of a change a moment after it is stored. Until then, the form shows the status that Save has read. */
function useStatusAfterSave(heard: Status): [Status, (saved: Status) => void] {
  const latest = useRef(heard);
  latest.current = heard;
  const [saved, setSaved] = useState<{ status: Status; replaces: Status }>();
  return [saved?.replaces === heard ? saved.status : heard, (status) => setSaved({ status, replaces: latest.current })];
}

export function SetUp({ status: heard }: { status: Status }) {
  const [status, showSaved] = useStatusAfterSave(heard);
  const [edits, setEdits] = useState<Edits>({});
  const [refused, setRefused] = useState<FieldName[]>([]);
  const [saves, setSaves] = useState(0);
  const [done, trouble] = [useStatusLine(status), useStatusLine(status)];
  const { error, attempt } = useAttempt();
  const form = formOf(status, edits);
  const edited = editedFields(status, edits);

  // An earlier release stored a netmask as if it were an address, so the stored networks are checked too.
  const errorOf = (name: FieldName) =>
    (edited.includes(name) ? refused.includes(name) : name === 'ownNetworks') ? errorIn(name, form[name]) : undefined;

  function type(name: FieldName, text: string): void {
    setEdits((before) => withTyped(status, before, name, text));
    setRefused((before) => before.filter((each) => each !== name));
  }
  const chooseLevel = (level: Edits['defaultLevel']) =>
    setEdits((before) => ({ ...before, defaultLevel: level === status.settings.defaultLevel ? undefined : level }));
  const bound = (name: FieldName) => ({
    value: form[name],
    spellcheck: false,
    autocomplete: 'off',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => type(name, currentTarget.value),
  });

  async function checkKey(after: Status): Promise<void> {
    done.say('Checking the key…', aboutConnection, after);
    const words = await send({ type: 'check-key' }).then(keyWarning).finally(done.clear);
    if (words) trouble.say(words, aboutConnection, after);
    else done.say('Saved. The service accepts the key.', aboutForm, after);
  }

  async function save(): Promise<void> {
    done.clear();
    const faulty = edited.filter((name) => errorIn(name, form[name]));
    setRefused(faulty);
    if (faulty.length) return;
    const { ownDomains, ownNetworks } = status.own;
    await send({ type: 'change-settings', changes: settingsChanges(status, edits), seen: { ownDomains, ownNetworks } });
    if (edited.includes('address')) await send({ type: 'connect', address: form.address, key: form.key });
    const after = await send({ type: 'status' });
    showSaved(after);
    // What was typed while this was being stored is kept.
    setEdits((now) =>
      Object.fromEntries(Object.entries(now).filter(([name, edit]) => edit !== edits[name as keyof Edits])),
    );
    setSaves((count) => count + 1);
    if (!form.key.trim()) return done.say(savedWords(status, after), aboutForm, after);
    trouble.clear();
    await checkKey(after);
  }

  function submit(event: Event): void {
    event.preventDefault();
    attempt(save);
  }

  const { policy } = status;
  const isUnsaved = hasUnsavedConnection(status, edits);
  const addressHint =
    policy.address !== undefined ? (
      LOCKED
    ) : (
      <>
        Your key and your lookups go only there.{' '}
        <button type="button" class="link" onClick={() => type('address', KNOWN_ADDRESS)}>
          Use ThreatBook’s address
        </button>
      </>
    );
  const keyHint = policy.hasKey ? (
    LOCKED
  ) : status.hasKey ? (
    <>
      Leave it empty to keep the stored one. Save checks a new key with one lookup.{' '}
      <button type="button" class="link" onClick={() => attempt(() => send({ type: 'forget-key' }))}>
        Forget the key
      </button>
    </>
  ) : (
    <>
      <a href={KEY_PAGE} target="_blank" rel="noreferrer">
        Get a key from ThreatBook
      </a>
      . A free key covers IP addresses. Save checks it with one lookup.
    </>
  );
  const sendsByItself = status.settings.autoCheck || Object.values(status.settings.feeds).some(({ isOn }) => isOn);
  return (
    <>
      <Panel
        id="set-up"
        title={status.hasKey ? 'Set-up' : 'Welcome to IOC Loupe'}
        about={
          <>
            {!status.hasKey &&
              'Marks, hunts, your team’s notes and the free lists below work without a key. ThreatBook’s verdicts need one. '}
            {!sendsByItself && 'Nothing is sent until you point at a value or ask for it.'}
          </>
        }
      >
        <form class="stack" onSubmit={submit}>
          <div class="columns">
            <Field label="Service address" hint={addressHint} error={errorOf('address')}>
              {(control) => (
                <input
                  {...control}
                  {...bound('address')}
                  disabled={policy.address !== undefined}
                  placeholder="https://"
                />
              )}
            </Field>
            <Field label="API key" hint={keyHint} error={errorOf('key')}>
              {(control) => (
                <input
                  {...control}
                  {...bound('key')}
                  type="password"
                  disabled={policy.hasKey || policy.address === null}
                  placeholder={status.hasKey ? 'A key is stored' : ''}
                />
              )}
            </Field>
            <Field
              label="Your domains"
              hint="These domains and their subdomains are never sent. One per line."
              error={errorOf('ownDomains')}
            >
              {(control) => <textarea {...control} {...bound('ownDomains')} class="mono" placeholder="example.com" />}
            </Field>
            <Field
              label="Your networks"
              hint="Your public ranges, one per line. Private ones are never sent anyway."
              error={errorOf('ownNetworks')}
            >
              {(control) => (
                <textarea {...control} {...bound('ownNetworks')} class="mono" placeholder="198.51.100.0/24" />
              )}
            </Field>
          </div>
          <fieldset class="field">
            <legend>Where to mark</legend>
            {(['mark', 'off'] as const).map((defaultLevel) => (
              <label key={defaultLevel} class="check">
                <input
                  type="radio"
                  name="default-level"
                  disabled={policy.fixed.defaultLevel !== undefined}
                  checked={form.defaultLevel === defaultLevel}
                  onChange={() => chooseLevel(defaultLevel)}
                />
                {defaultLevel === 'mark'
                  ? 'On every site. A page can see its marks, so it can tell that you are an analyst.'
                  : 'Only on the sites I choose.'}
              </label>
            ))}
          </fieldset>
          <div class="line">
            <button type="submit" class="primary">
              Save
            </button>
            <span role="status">{edited.length || edits.defaultLevel ? '' : done.text}</span>
            <Failure error={error} />
          </div>
          {!isUnsaved && <Failure error={trouble.text} />}
        </form>
      </Panel>
      {/* Each Save drops the results of the last test. */}
      <ConnectionTest key={saves} status={status} isUnsaved={isUnsaved} onTest={trouble.clear} />
    </>
  );
}
