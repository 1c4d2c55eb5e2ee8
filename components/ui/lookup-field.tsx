import { useLayoutEffect, useRef } from 'preact/hooks';

type Props = { initial?: string; takesFocus?: boolean; hasButton?: boolean; onLookUp: (text: string) => void };

/** A text area, because a one-line field would run the lines of a pasted list together. */
export function LookupField({ initial = '', takesFocus, hasButton, onLookUp }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = initial;
    if (takesFocus) field.current?.focus();
  }, [initial]);

  function submit(event: Event): void {
    event.preventDefault();
    onLookUp(field.current?.value.trim() ?? '');
  }
  return (
    <form class="lookup-field" role="search" onSubmit={submit}>
      <textarea
        ref={field}
        rows={1}
        aria-label="Indicator"
        placeholder="Domain, IP, URL, hash or CVE"
        autocomplete="off"
        spellcheck={false}
        onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && submit(event)}
      />
      {hasButton && <button type="submit">Look up</button>}
    </form>
  );
}
