import { counted } from '@/lib/intel/counted';
import { DecodedText } from '@/components/card/decoded-text';
import { visibleName } from '@/lib/features/files/file';
import type { DecodedText as Decoded } from '@/lib/features/lists/entry';

/** More than this would push the rows out of view. */
const MOST_SHOWN_OPEN = 3;

export function DecodedTexts({ texts, isUnderMail }: { texts: Decoded[]; isUnderMail: boolean }) {
  return (
    <details class="decoded-texts" open={!isUnderMail && texts.length <= MOST_SHOWN_OPEN}>
      <summary>
        <h3>{counted(texts.length, 'decoded text')}</h3>
      </summary>
      {texts.map(({ source, encoding, text, values }, at) => (
        <div key={at} class="halves">
          <DecodedText {...{ encoding, text }} source={visibleName(source)} />
          <div>
            <p class="muted">Indicators in it</p>
            <ul class="mono" aria-label="Decoded values">
              {values.map((value) => (
                <li key={value}>{value}</li>
              ))}
            </ul>
          </div>
        </div>
      ))}
    </details>
  );
}
