// A card that asks the worker for its own answers: the same in a page, the popup, the options and the workbench.
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import { contentOf, subjectOf } from '@/lib/platform/messages/card-content';
import type { Action, CardContent, Subject } from '@/lib/platform/messages/shapes';
import { Card, type CardProps } from './card';
import { IconButton } from '@/components/ui/icon';
import { ListCard } from './list-card';
import { useAnswer, type Surface } from './use-answer';
import { useAnswers } from './use-answers';

/** A list this short is looked up without first saying what that costs. */
const A_FEW = 3;

type Props = Surface & {
  controls?: ComponentChildren;
  canIgnore?: boolean;
  /** Whether a list may show what is cached without being asked to. A page could read that off the card. */
  showsKnown: boolean;
  /** Opens all of a list card's indicators, and not only those listed, in the workbench. */
  onOpenAsList?: () => void;
  /** Takes over from the card when the user chooses another indicator on it. */
  onPivot?: (indicator: Indicator) => void;
  onMove?: CardProps['onMove'];
};

function One({ subject, action, ...props }: Props & { subject: Subject; action: Action }) {
  const lookup = useAnswer(subject.indicator, action, props);
  return (
    <Card
      subject={subject}
      lookup={lookup}
      controls={props.controls}
      canIgnore={props.canIgnore}
      onPivot={props.onPivot}
      onMove={props.onMove}
    />
  );
}

function firstAction(content: CardContent, showsKnown: boolean): Action | undefined {
  if (content.kind === 'one') return undefined;
  if (content.action === 'click' && content.total <= A_FEW) return 'click';
  return showsKnown ? 'known' : undefined;
}

export function LiveCard({ content: given, ...props }: Props & { content: CardContent }) {
  const content = useMemo(
    () => (given.kind === 'one' && given.subject.isEncoded ? contentOf(given.subject.written, 'known') : given),
    [given],
  );
  const [pivot, setPivot] = useState<{ to?: Indicator }>();
  const lookups = useAnswers(
    content.kind === 'list' ? content.indicators : [],
    firstAction(content, props.showsKnown),
    props,
  );
  const onPivot = props.onPivot ?? ((to: Indicator) => setPivot({ to }));

  if (pivot?.to) {
    const controls = (
      <>
        <IconButton name="back" label="Back" onClick={() => setPivot({})} />
        {props.controls}
      </>
    );
    const onAnswer = (answer: Answer) => lookups.keep(answer);
    return (
      <One
        key={keyOf(pivot.to)}
        {...props}
        subject={subjectOf(pivot.to)}
        action="click"
        controls={controls}
        onAnswer={onAnswer}
      />
    );
  }
  if (content.kind === 'list')
    return (
      <ListCard
        list={content}
        lookups={lookups}
        controls={props.controls}
        onChoose={onPivot}
        onOpenAsList={props.onOpenAsList}
        onMove={props.onMove}
      />
    );
  return <One {...props} subject={content.subject} action={pivot ? 'known' : content.action} onPivot={onPivot} />;
}
