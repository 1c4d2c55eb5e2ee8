import { isThreat } from '@/lib/intel/verdict';
import { datedWords, linkWords, listingWords, type Listed } from './listing-words';

/** Rows of a definition list. Past `most`, the rest are counted. */
export function ListingRows({ listings, most }: { listings: readonly Listed[]; most: number }) {
  return listings.length ? (
    <>
      <dt>{listings.length > 1 ? 'Feeds' : 'Feed'}</dt>
      <dd class="listings">
        {listings.slice(0, most).map((listed, at) => {
          const { verdict, labels } = listed.assessment;
          return (
            <div key={at}>
              {isThreat(verdict) ? <strong>{listingWords(listed)}</strong> : listingWords(listed)}
              {labels.length > 0 && (
                <bdi> · {labels.map(({ text, raw }) => (raw ? `${text} (${raw})` : text)).join(', ')}</bdi>
              )}
              <div class="muted">
                <bdi>{datedWords(listed)}</bdi>
              </div>
              {linkWords(listed).map((words) => (
                <div key={words}>
                  <bdi>{words}</bdi>
                </div>
              ))}
            </div>
          );
        })}
        {listings.length > most && <div class="muted">and {listings.length - most} more</div>}
      </dd>
    </>
  ) : null;
}
