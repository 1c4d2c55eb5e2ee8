import { useLayoutEffect, useState } from 'preact/hooks';
import { defang, formatIndicator, type Indicator } from '@/lib/finder';
import { copy } from './clipboard';

const SHOWN_MS = 1500;

export function CopyButton({ text, label, isPrimary }: { text: string; label: string; isPrimary?: boolean }) {
  const [result, setResult] = useState<{ words: string; width: number }>();
  useLayoutEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [result]);

  const onClick = async (width: number) =>
    setResult({ words: (await copy({ text })) ? 'Copied' : 'Could not copy', width });
  return (
    <button
      type="button"
      class={isPrimary ? 'primary' : undefined}
      aria-live="polite"
      style={{ minWidth: `${result?.width ?? 0}px` }}
      onClick={(event) => void onClick(event.currentTarget.offsetWidth)}
    >
      {result?.words ?? label}
    </button>
  );
}

export function CopyButtons({ indicators }: { indicators: readonly Indicator[] }) {
  const [plain, defanged] = [indicators.map(formatIndicator).join('\n'), indicators.map(defang).join('\n')];
  return (
    <span class="pair">
      <CopyButton label="Copy" text={plain} />
      {defanged !== plain && <CopyButton label="Copy defanged" text={defanged} />}
    </span>
  );
}
