import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';

const ITEMS = '[role^=menuitem]';
const EDGE_PX = 8;

/** Opens the list upwards if it only fits there, and keeps it inside the window. */
function fitIntoWindow(list: HTMLElement, button: Element): void {
  const { top, bottom } = button.getBoundingClientRect();
  const [above, below] = [top - 2 * EDGE_PX, innerHeight - bottom - 2 * EDGE_PX];
  const opensUp = list.scrollHeight > below && above > below;
  list.classList.toggle('up', opensUp);
  list.style.maxHeight = `${opensUp ? above : below}px`;
  const { left, right } = list.getBoundingClientRect();
  const shift = Math.max(EDGE_PX - left, Math.min(0, document.documentElement.clientWidth - EDGE_PX - right));
  list.style.translate = `${shift}px`;
}

type Props = {
  label: string;
  /** A line above the items that says what they act on. */
  caption?: string;
  disabled?: boolean;
  isPrimary?: boolean;
  children: ComponentChildren;
};

/** It also works in a page's card, which is in a shadow root and whose buttons do not take the focus from a click. */
export function Menu({ label, caption, disabled, isPrimary, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const captionId = useId();
  const holder = useRef<HTMLDivElement>(null);
  const items = () => [...(holder.current?.querySelectorAll<HTMLElement>(ITEMS) ?? [])];
  const hasFocus = () => holder.current?.querySelector(':focus');

  useLayoutEffect(() => {
    const [button, list] = holder.current?.children ?? [];
    if (!button || !(list instanceof HTMLElement)) return undefined;
    fitIntoWindow(list, button);
    if (hasFocus()) items()[0]?.focus({ preventScroll: true });
    const root = button.getRootNode();
    const closeIfOutside = ({ target }: Event) =>
      (target instanceof Node && holder.current?.contains(target)) || setOpen(false);
    root.addEventListener('click', closeIfOutside, true);
    return () => root.removeEventListener('click', closeIfOutside, true);
  }, [isOpen]);

  function close(): void {
    if (hasFocus()) holder.current?.querySelector('button')?.focus();
    setOpen(false);
  }
  function onKeyDown(event: KeyboardEvent): void {
    const all = items();
    const at = all.findIndex((item) => item === event.target);
    const to = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'Escape' && isOpen) {
      event.preventDefault();
      close();
    }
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
        class={isPrimary ? 'primary' : undefined}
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
