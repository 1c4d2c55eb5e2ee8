import { useState } from 'preact/hooks';
import { IconButton } from '@/components/ui/icon';
import { LiveCard } from './live-card';
import { contentOf } from '@/lib/platform/messages/card-content';
import type { Action } from '@/lib/platform/messages/shapes';

/** The card for what was last typed into a lookup field. */
export function useTypedLookup(isPrivate: boolean) {
  const [asked, setAsked] = useState({ text: '', action: 'click' as Action, turn: 0 });
  const lookUp = (text: string, action: Action = 'click') => setAsked(({ turn }) => ({ text, action, turn: turn + 1 }));
  const card = asked.text && (
    <LiveCard
      key={asked.turn}
      content={contentOf(asked.text, asked.action)}
      controls={<IconButton name="close" label="Close" onClick={() => lookUp('')} />}
      isPrivate={isPrivate}
      showsKnown
    />
  );
  return { card, lookUp };
}
