import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import { Icon, IconButton } from '@/components/ui/icon';
import { LOCKED } from '@/lib/platform/settings/locks';
import type { Policy } from '@/lib/platform/settings/policy';
import type { Settings } from '@/lib/platform/settings/schema';

/** What each part of the options page is given. A change applies at once. */
export type PartProps = { settings: Settings; policy: Policy; change: (changes: Partial<Settings>) => void };

type PanelProps = { id?: string; title: string; about?: ComponentChildren; children: ComponentChildren };

export function Panel({ id, title, about, children }: PanelProps) {
  return (
    <section id={id} class="panel stack">
      <div>
        <h2>{title}</h2>
        {about && <p class="muted">{about}</p>}
      </div>
      {children}
    </section>
  );
}

function Locked() {
  return (
    <span class="locked" role="img" aria-label="Locked by policy" title={LOCKED}>
      <Icon name="not-sent" />
    </span>
  );
}

type Control = { id: string; 'aria-describedby': string; 'aria-invalid': boolean };
type FieldProps = {
  label: string;
  hint?: ComponentChildren;
  error?: string;
  children: (control: Control) => ComponentChildren;
};

export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-describedby': `${id}-hint`, 'aria-invalid': Boolean(error) })}
      <Failure error={error} />
      {hint && (
        <p id={`${id}-hint`} class="muted">
          {hint}
        </p>
      )}
    </div>
  );
}

type NumberProps = {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: 'any';
  disabled?: boolean;
  onChange: (value: number) => void;
};

export function NumberField({ label, value, min, max, step, disabled, onChange }: NumberProps) {
  const [error, setError] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  // A value that was stored from elsewhere replaces what is typed here, and any complaint about it.
  useLayoutEffect(() => {
    if (field.current && field.current.valueAsNumber !== value) field.current.value = String(value);
    setError(undefined);
  }, [value]);
  function commit(input: HTMLInputElement): void {
    const range = `${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
    setError(input.validity.valid ? undefined : `Enter a ${step ? '' : 'whole '}number from ${range}.`);
    if (input.validity.valid) onChange(input.valueAsNumber);
  }
  return (
    <Field label={label} error={error}>
      {(control) => (
        <input
          {...control}
          ref={field}
          {...{ min, max, step, disabled }}
          type="number"
          required
          defaultValue={value}
          onChange={(event) => commit(event.currentTarget)}
        />
      )}
    </Field>
  );
}

type AddProps = {
  label: string;
  placeholder: string;
  button: string;
  onAdd: (typed: string) => Promise<void> | void;
  attempt: (work: () => unknown) => void;
};

/** A field that adds to a list. What was typed stays until it has been accepted. */
export function AddField({ label, placeholder, button, onAdd, attempt }: AddProps) {
  const [typed, setTyped] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    attempt(async () => {
      await onAdd(typed);
      setTyped('');
    });
  }
  return (
    <form class="line" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={placeholder}
        required
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit">{button}</button>
    </form>
  );
}

type ListProps<Item> = {
  items: readonly Item[];
  /** What the button that takes an item out is called. It also tells the items apart. */
  removal: (item: Item) => string;
  isLocked?: (item: Item) => boolean;
  onChange: (rest: Item[]) => void;
  children: (item: Item) => ComponentChildren;
};

export function RemovableList<Item>({ items, removal, isLocked, onChange, children }: ListProps<Item>) {
  if (!items.length) return null;
  return (
    <ul class="list">
      {items.map((item) => (
        <li key={removal(item)}>
          {children(item)}
          {isLocked?.(item) ? (
            <Locked />
          ) : (
            <IconButton
              name="close"
              label={removal(item)}
              onClick={() => onChange(items.filter((each) => each !== item))}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
