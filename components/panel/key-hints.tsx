import { useEffect, useState } from 'preact/hooks';

function useHasFocus(): boolean {
  const [hasFocus, setHasFocus] = useState(() => document.hasFocus());
  useEffect(() => {
    const life = new AbortController();
    const update = () => setHasFocus(document.hasFocus());
    for (const type of ['focus', 'blur']) addEventListener(type, update, { signal: life.signal });
    update();
    return () => life.abort();
  }, []);
  return hasFocus;
}

/** The keys work only while the panel has the focus, and Firefox opens it without. */
export function KeyHints() {
  if (!useHasFocus()) return <p class="hints">Click in this panel to use its keys.</p>;
  return (
    <p class="hints">
      <span>
        <kbd>J</kbd> <kbd>K</kbd> move
      </span>
      <span>
        <kbd>M</kbd> next threat
      </span>
      <span>
        <kbd>T</kbd> ticket
      </span>
      <span>
        <kbd>?</kbd> keys
      </span>
    </p>
  );
}
