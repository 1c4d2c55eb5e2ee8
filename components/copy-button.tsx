import { useEffect, useState } from 'preact/hooks';
import { defang, formatIndicator, type Indicator } from '@/lib/finder';

const SHOWN_MS = 1500;

/** Pages on plain HTTP, and most frames, have no clipboard API. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  addEventListener('copy', fill, true);
  const isCopied = document.execCommand('copy');
  removeEventListener('copy', fill, true);
  return isCopied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [result, setResult] = useState<{ words: string; width: number }>();
  useEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [result]);

  const onClick = async (width: number) =>
    setResult({ words: (await copy(text)) ? 'Copied' : 'Could not copy', width });
  return (
    <button
      type="button"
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
