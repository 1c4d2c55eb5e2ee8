import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { findIndicators, formatIndicator, readIndicators, type Indicator } from '@/lib/finder';
import type { Cell } from '@/lib/intel/report';
import { withoutCredentials } from '@/lib/intel/indicator';
import { routeToHash } from '@/lib/platform/messages/routes';

const SHOWN_AT_FIRST = 1500;

/** A pivot leads to our own report on the indicator, never to the indicator. */
export function Pivot({ indicator, children }: { indicator: Indicator; children: ComponentChildren }) {
  return (
    <a class="pivot" href={routeToHash({ view: 'lookup', text: formatIndicator(withoutCredentials(indicator)) })}>
      {children}
    </a>
  );
}

function withPivots(text: string): ComponentChildren[] {
  let from = 0;
  const pieces = findIndicators(text).flatMap((found) => {
    const before = text.slice(from, found.start);
    from = found.end;
    return [
      before,
      <Pivot key={found.start} indicator={found}>
        {text.slice(found.start, found.end)}
      </Pivot>,
    ];
  });
  return [...pieces, text.slice(from)];
}

/** Values are read as generously as typed ones, since the service has said that they are hosts or hashes. */
const asValues = (text: string) =>
  text.split(/(, )/).map((part, at) => {
    const [only, ...others] = /\s/.test(part) ? [] : readIndicators(part);
    return only && !others.length ? (
      <Pivot key={at} indicator={only}>
        {part}
      </Pivot>
    ) : (
      withPivots(part)
    );
  });

export function CellText({ cell: { text, look, href } }: { cell: Cell }) {
  const [isWhole, setWhole] = useState(false);
  if (href) {
    return (
      <a class="outside" href={href} title={href} target="_blank" rel="noreferrer noopener">
        {text}
      </a>
    );
  }
  const hasPivots = look === 'value' || look === 'code' || look === 'prose';
  const isCut = !isWhole && text.length > SHOWN_AT_FIRST;
  // Cut at a space or a separator, so that no part of a value becomes a pivot.
  const shown = isCut ? text.slice(0, SHOWN_AT_FIRST).replace(/[\w.:[\]-]{0,300}$/, '') : text;
  return (
    <bdi class={look === 'prose' ? undefined : look === 'id' ? 'code' : look}>
      {look === 'value' && !isCut ? asValues(shown) : hasPivots ? withPivots(shown) : shown}
      {isCut && (
        <button type="button" class="link" onClick={() => setWhole(true)}>
          … Show all {text.length.toLocaleString('en')} characters
        </button>
      )}
    </bdi>
  );
}
