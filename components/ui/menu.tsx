import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';
import './menu.css';

const ITEMS = '[role^=menuitem]';

export function Menu({
  label,
  caption,
  disabled,
  children,
}: {
  label: string;
  /** A line above the items that says what they act on. */
  caption?: string;
  disabled?: boolean;
  children: ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  const captionId = useId();
  const holder = useRef<HTMLDivElement>(null);
  const items = () => [...(holder.current?.querySelectorAll<HTMLElement>(ITEMS) ?? [])];
  useLayoutEffect(() => items()[0]?.focus(), [isOpen]);

  function close(): void {
    holder.current?.querySelector('button')?.focus();
    setOpen(false);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const all = items();
    const at = all.findIndex((item) => item === document.activeElement);
    const to = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Escape') close();
    if (to === undefined) return;
    event.preventDefault();
    setOpen(true);
    all.at(to)?.focus();
  }
  const onFocusOut = ({ relatedTarget }: FocusEvent) =>
    (relatedTarget instanceof Node && holder.current?.contains(relatedTarget)) || setOpen(false);
  // An item that only sets an option leaves the menu open.
  const onClick = ({ target }: MouseEvent) =>
    target instanceof Element && target.closest('[role=menuitem]:not([aria-disabled=true])') && close();
  return (
    <div ref={holder} class="menu" onKeyDown={onKeyDown} onFocusOut={onFocusOut}>
      <button
        type="button"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        disabled={disabled}
        onClick={() => setOpen(!isOpen)}
      >
        {label} <Icon name="down" />
      </button>
      {isOpen && (
        <div role="menu" aria-label={label} aria-describedby={caption && captionId} tabIndex={-1} onClick={onClick}>
          {caption && (
            <p id={captionId} role="none">
              {caption}
            </p>
          )}
          {children}
        </div>
      )}
    </div>
  );
}

type ItemProps = { children: ComponentChildren; hint?: string; disabled?: boolean; onChoose: () => void } & (
  { kind?: undefined; checked?: undefined } | { kind: 'checkbox' | 'radio'; checked: boolean }
);

export function Item({ children, hint, disabled, kind, checked, onChoose }: ItemProps) {
  return (
    <button
      type="button"
      role={kind ? `menuitem${kind}` : 'menuitem'}
      aria-checked={checked}
      aria-description={hint}
      aria-disabled={disabled}
      tabIndex={-1}
      onClick={disabled ? undefined : onChoose}
    >
      <span>{children}</span>
      {kind && <span class={kind}>{checked && <Icon name="benign" />}</span>}
      {hint && <small aria-hidden="true">{hint}</small>}
    </button>
  );
}
