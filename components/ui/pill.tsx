import type { Headline } from '@/lib/intel/findings';
import { Icon } from './icon';
import { headlineWords, qualifierWords } from './words';

export function Pill({ headline }: { headline: Headline }) {
  const { state, tone } = headline;
  const qualifier = qualifierWords(headline);
  return (
    <span class={`pill ${tone ?? ''}${headline.qualifier === 'inbound-only' ? ' inbound' : ''}`}>
      <Icon name={state === 'benign' && tone !== 'benign' ? 'unknown' : state} />
      {headlineWords(headline)}
      {qualifier && <small> {qualifier}</small>}
    </span>
  );
}
