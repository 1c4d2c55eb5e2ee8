import { labelKey, type Label } from '@/lib/intel/findings';
import { joined } from './words';

type Props = {
  labels: readonly Label[];
  most: number;
  /** A full report also gives the source's own word, by which the label is found in its portal. */
  showsRaw?: boolean;
};

/** Each label once. Past `most`, the rest are counted. */
export function Labels({ labels, most, showsRaw }: Props) {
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
          class={label.expired ? 'muted' : label.kind}
          title={joined([label.raw, label.meaning], ': ') || undefined}
        >
          {label.expired ? <s>{label.text}</s> : label.text}
          {showsRaw && label.raw && <span class="raw"> ({label.raw})</span>}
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
