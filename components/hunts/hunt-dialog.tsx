import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '@/components/ui/icon';
import { LANGUAGES } from '@/lib/features/hunts';
import { HuntForm, type HuntProps } from './hunt-form';

/** `rows` says which rows the lines are: "9 ticked rows". */
export function HuntDialog({ rows, onClose, ...hunt }: HuntProps & { rows: string; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { name } = LANGUAGES[hunt.language];
  return (
    <dialog ref={dialog} class="panel hunt" aria-label={`${name} query`} onClose={onClose}>
      <div class="stack">
        <div class="line heading">
          <h2>
            {name} <span class="muted">{rows}</span>
          </h2>
          <IconButton name="close" label="Close" onClick={() => dialog.current?.close()} />
        </div>
        <HuntForm {...hunt} />
      </div>
    </dialog>
  );
}
