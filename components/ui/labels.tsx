import { labelKey, type Label } from '@/lib/intel/findings';

/** Each label once. Past `most`, the rest are counted. */
export function Labels({ labels, most }: { labels: readonly Label[]; most: number }) {
  const currentFirst = labels.toSorted((a, b) => Number(a.expired) - Number(b.expired));
  const distinct = currentFirst.filter(
    (label, at) => currentFirst.findIndex(({ text }) => labelKey(text) === labelKey(label.text)) === at,
  );
  if (!distinct.length) return null;
  const others = distinct.slice(most).map(({ text, expired }) => (expired ? `${text} (expired)` : text));
  return (
    <ul class="labels" aria-label="Labels">
      {distinct.slice(0, most).map((label) => (
        <li
          key={label.text}
          class={label.expired || label.kind === 'neutral' ? 'muted' : undefined}
          title={label.meaning}
        >
          {label.expired ? <s>{label.text}</s> : label.text}
          {label.expired && ' expired'}
        </li>
      ))}
      {others.length > 0 && (
        <li class="muted" title={others.join(', ')}>
          +{others.length} more
        </li>
      )}
    </ul>
  );
}
