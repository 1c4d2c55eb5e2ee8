import type { Hit } from '@/lib/platform/settings/feeds';
import { isThreat } from '@/lib/intel/verdict';
import { datedWords, linkWords, listingWords } from './listing-words';

/** Rows of a definition list. Past `most`, the rest are counted. */
export function HitRows({ hits, most }: { hits: readonly Hit[]; most: number }) {
  return hits.length ? (
    <>
      <dt>{hits.length > 1 ? 'Feeds' : 'Feed'}</dt>
      <dd class="hits">
        {hits.slice(0, most).map((hit, at) => (
          <div key={at}>
            {isThreat(hit.verdict) && !hit.isExpired ? <strong>{listingWords(hit)}</strong> : listingWords(hit)}
            {hit.labels.length > 0 && <bdi> · {hit.labels.join(', ')}</bdi>}
            <div class="muted">
              <bdi>{datedWords(hit)}</bdi>
            </div>
            {linkWords(hit).map((words) => (
              <div key={words}>
                <bdi>{words}</bdi>
              </div>
            ))}
          </div>
        ))}
        {hits.length > most && <div class="muted">and {hits.length - most} more</div>}
      </dd>
    </>
  ) : null;
}
