import type { Sighting } from '@/lib/intel/report';
import { DAY_MS } from '@/lib/intel/durations';
import { Labels } from '@/components/ui/labels';
import { dayOf, joined } from '@/components/ui/words';
import { CellText } from './cell';
import { Paged } from './paged';

type Span = { start: number; end: number };

const textOf = ({ labels, source }: Sighting) => joined([...labels.map(({ text }) => text), source]);

function Row({
  sighting: { labels, source, confidence, from, to, expired },
  span,
}: {
  sighting: Sighting;
  span: Span;
}) {
  const times = [from, to].filter((time) => time !== undefined).toSorted((a, b) => a - b);
  const share = (time = span.start) => `${(100 * (time - span.start)) / (span.end - span.start)}%`;
  return (
    <li>
      <div>
        <Labels labels={labels} most={6} showsRaw />
        <span class="muted">
          <CellText cell={{ text: joined([source, confidence !== undefined && `confidence ${confidence}`]) }} />
        </span>
      </div>
      <div class="when">
        <div class="track" aria-hidden="true">
          {times.length > 0 && (
            <i
              class={expired ? '' : labels[0]?.kind}
              style={{ '--from': share(times[0]), '--to': share(times.at(-1)) }}
            />
          )}
        </div>
        <span class="muted">{[...new Set(times.map(dayOf))].join(' to ') || 'No date'}</span>
      </div>
    </li>
  );
}

export function Timeline({ sightings }: { sightings: readonly Sighting[] }) {
  const times = sightings.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const end = times.reduce((a, b) => Math.max(a, b), Date.now());
  const span = { start: times.reduce((a, b) => Math.min(a, b), end - DAY_MS), end };
  const groups = {
    Current: sightings.filter(({ expired }) => !expired),
    Expired: sightings.filter(({ expired }) => expired),
  };
  return (
    <>
      {Object.entries(groups)
        .filter(([, items]) => items.length)
        .map(([name, items]) => (
          <div key={name} class="stack timeline" role="group" aria-label={name}>
            <div class="axis">
              <h4>{name}</h4>
              <span class="muted">
                {times.length > 0 && <span>{dayOf(span.start)}</span>}
                {times.length > 0 && <span>today</span>}
              </span>
            </div>
            <Paged items={items} name={`${name.toLowerCase()} intelligence`} textOf={textOf}>
              {(shown) => (
                <ul>
                  {shown.map((sighting, at) => (
                    <Row key={at} sighting={sighting} span={span} />
                  ))}
                </ul>
              )}
            </Paged>
          </div>
        ))}
    </>
  );
}
