import type { Headline } from '@/lib/intel/findings';
import { Icon } from './icon';
import { headlineWords, QUALIFIER_WORDS } from './words';

export function Pill({ headline }: { headline: Headline }) {
  const { state, tone, qualifier } = headline;
  return (
    <span class={`pill ${tone ?? ''}`}>
      <Icon name={state === 'benign' && tone !== 'benign' ? 'unknown' : state} />
      {headlineWords(headline)}
      {qualifier && <small> {QUALIFIER_WORDS[qualifier]}</small>}
    </span>
  );
}
