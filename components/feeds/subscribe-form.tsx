import { useState } from 'preact/hooks';
import { Field } from '@/components/settings/fields';
import { Failure } from '@/components/ui/failure';
import { useAttempt } from '@/components/ui/use-reply';
import { send } from '@/lib/platform/messages/send';

const BLANK = { address: '', user: '', secret: '' };

type Props = { isNotes?: boolean; isLocked: boolean };

/** What was typed stays until it has been accepted. */
export function SubscribeForm({ isNotes, isLocked }: Props) {
  const [typed, setTyped] = useState(BLANK);
  const { error, attempt } = useAttempt();
  const bound = (name: keyof typeof BLANK) => ({
    value: typed[name],
    spellcheck: false,
    autocomplete: 'off',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setTyped((before) => ({ ...before, [name]: currentTarget.value })),
  });
  function submit(event: Event): void {
    event.preventDefault();
    attempt(() =>
      send({ type: 'subscribe', lists: [{ ...typed, meaning: isNotes ? 'notes' : undefined }] }).then(() =>
        setTyped(BLANK),
      ),
    );
  }
  if (isLocked) return <p class="muted">Your organisation’s policy allows only its own subscriptions.</p>;
  return (
    <form class="subscribe stack" onSubmit={submit}>
      <div class="line">
        <input
          {...bound('address')}
          aria-label={isNotes ? 'Notes address' : 'List address'}
          placeholder={`https://example.com/${isNotes ? 'notes.csv' : 'list.txt'}`}
          required
        />
        <button type="submit" class="primary">
          Subscribe
        </button>
      </div>
      <details>
        <summary class="muted">It needs a password or a token</summary>
        <div class="columns">
          <Field label="User name" hint="Leave it empty for a token.">
            {(control) => <input {...control} {...bound('user')} />}
          </Field>
          <Field label="Password or token" hint="It stays in this browser and is never shown again.">
            {(control) => <input {...control} {...bound('secret')} type="password" />}
          </Field>
        </div>
      </details>
      <Failure error={error} />
    </form>
  );
}
