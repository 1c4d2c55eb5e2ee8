// Drawn, not typed, so that a verdict's shape does not depend on the fonts at hand.
const PATHS = {
  malicious: 'M3.6 1.8h4.8L10.8 6 8.4 10.2H3.6L1.2 6z',
  suspicious: 'M6 1.8l4.6 8.2H1.4z',
  benign: 'M1.8 6.5l2.8 2.8 5.6-6.4',
  unknown: 'M3.7 3.8a2.3 2.3 0 1 1 3.4 2C6.4 6.2 6 6.6 6 7.4M6 10.4v.1',
  cleared: 'M2.8 10.8V1.6h7L8.2 4l1.6 2.4h-7',
  rated: 'M6 1.2l4.2 1.5v3.1c0 2.3-1.7 4.1-4.2 5-2.5-.9-4.2-2.7-4.2-5V2.7zM6 4v2M6 8v.1',
  analysing: 'M6 1.2a4.8 4.8 0 1 0 .01 0M6 3.7V6l1.5 1',
  'not-sent': 'M2.5 5.5h7v5h-7zM4 5.5v-2a2 2 0 0 1 4 0v2',
  'not-checked': 'M6 1.5v5.7M6 10.4v.1',
  close: 'M2.5 2.5l7 7M9.5 2.5l-7 7',
  down: 'M3 4.8l3 3 3-3',
  more: 'M1.5 6h.1M6 6h.1M10.4 6h.1',
  back: 'M7.5 2l-4 4 4 4',
  pin: 'M3.8 1.2h4.4M4.5 1.2v3.3l-2 2.7h7l-2-2.7V1.2M6 7.2V11',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  const isSolid = name === 'malicious' || name === 'suspicious' || name === 'cleared';
  return (
    <svg class={isSolid ? 'icon solid' : 'icon'} viewBox="0 0 12 12" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

type Props = { name: keyof typeof PATHS; label: string; pressed?: boolean; expanded?: boolean; onClick: () => void };

export function IconButton({ name, label, pressed, expanded, onClick }: Props) {
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={onClick}
    >
      <Icon name={name} />
    </button>
  );
}
