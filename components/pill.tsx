import type { Headline } from '@/lib/intel/headline';
import { Icon } from './icon';
import { STATE_WORDS } from './words';

export function Pill({ headline: { state, tone, ofHost, qualifier } }: { headline: Headline }) {
  return (
    <span class={`pill ${tone ?? ''}`}>
      <Icon name={state === 'benign' && tone !== 'benign' ? 'unknown' : state} />
      {ofHost ? `Host ${state}` : STATE_WORDS[state]}
      {qualifier && <small> {qualifier}</small>}
    </span>
  );
}
