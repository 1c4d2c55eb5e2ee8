import { findIndicators, readIndicators, type Indicator } from '@/lib/finder';
import { addLine, flush, newBatch, type Batch } from './batch';
import { walkHtml } from './html';
import { newTally, record, type Tally } from './tally';

/** Where a browser would go. A target is never shortened for show, so an ellipsis in it is its own. */
function destinationsOf(target: string): Indicator[] {
  const url = target.trim().replace(/^\/\//, 'https://');
  if (!URL.canParse(url)) return [];
  const { protocol, href, pathname } = new URL(url);
  if (/^(?:https?|ftp):$/.test(protocol)) return readIndicators(href);
  if (protocol === 'cid:' || protocol === 'data:') return [];
  return findIndicators(protocol === 'mailto:' ? pathname : href);
}

function tallied(read: (batch: Batch) => void): Tally {
  const batch = newBatch(newTally(), '');
  read(batch);
  flush(batch);
  return batch.tally;
}

export function readBody(tally: Tally, source: string, text = '', html = ''): void {
  const plain = tallied((batch) => addLine(batch, text));
  const rich = tallied((batch) =>
    walkHtml(html, {
      text: (shown) => addLine(batch, shown),
      target: (target) => destinationsOf(target).forEach((value) => record(batch.tally, value, '')),
    }),
  );
  // The two parts say the same thing twice, so their counts are not added.
  for (const [key, { indicator }] of new Map([...plain.entries, ...rich.entries])) {
    const count = Math.max(plain.entries.get(key)?.count ?? 0, rich.entries.get(key)?.count ?? 0);
    record(tally, indicator, `${source}: ${indicator.type === 'url' ? 'link' : 'text'}`, count);
  }
  tally.cutShort += Math.max(plain.cutShort, rich.cutShort);
}
