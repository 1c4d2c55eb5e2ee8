import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { useKeptState } from '@/components/ui/use-kept-state';

const AT_FIRST = 15;
/** A list this short is shown whole: a button for the last few rows would take as much room as they do. */
const SHORT = 30;
const MORE = 200;

type Props<Item> = {
  items: readonly Item[];
  name: string;
  /** What a search looks through. */
  textOf: (item: Item) => string;
  children: (shown: readonly Item[]) => ComponentChildren;
};

/** Draws only the start of a long list, and lets the user search all of it. */
export function Paged<Item>({ items, name, textOf, children }: Props<Item>) {
  const [{ filter, most }, setView] = useKeptState(`${name}, ${items.length} rows`, { filter: '', most: AT_FIRST });
  const texts = useMemo(
    () => (filter ? items.map((item) => textOf(item).toLowerCase()) : []),
    [items, Boolean(filter)],
  );
  const wanted = filter.trim().toLowerCase();
  const found = wanted ? items.filter((_, at) => texts[at]?.includes(wanted)) : items;
  const shown = found.length <= SHORT ? found : found.slice(0, most);
  return (
    <>
      {items.length > AT_FIRST && (
        <input
          type="search"
          class="filter"
          aria-label={`Search in ${name}`}
          placeholder={`Search ${items.length.toLocaleString('en')} rows`}
          value={filter}
          onInput={(event) => setView({ filter: event.currentTarget.value, most: SHORT })}
        />
      )}
      {found.length ? children(shown) : <p class="muted">No row contains “{filter.trim()}”.</p>}
      {shown.length < found.length && (
        <p class="muted">
          {shown.length.toLocaleString('en')} of {found.length.toLocaleString('en')}.{' '}
          <button type="button" class="link" onClick={() => setView({ filter, most: most + MORE })}>
            Show more
          </button>
        </p>
      )}
    </>
  );
}
