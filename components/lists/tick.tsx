type Props = { label?: string; ticked: number; of: number; disabled?: boolean; onTick: (isTicked: boolean) => void };

/** A checkbox for some number of rows, which may be partly ticked. */
export function Tick({ label, ticked, of, disabled, onTick }: Props) {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={ticked > 0 && ticked === of}
      indeterminate={ticked > 0 && ticked < of}
      disabled={disabled}
      onChange={(event) => onTick(event.currentTarget.checked)}
    />
  );
}
