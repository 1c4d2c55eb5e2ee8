// Reads TAXII 2.1 collections. The address may be that of a server, an API root or one collection.
import { z } from 'zod';
import { fingerprint } from '@/lib/intel/indicator';
import { SyncError, type Ask } from './request';

const ACCEPT = { Accept: 'application/taxii+json;version=2.1' };
/** One sync reads this much, and the next goes on at once from where it ended. */
const MOST_PAGES = 50;
const MOST_BYTES = 100e6;
const MOST_COLLECTIONS = 20;

const COLLECTION = /^(.*\/collections\/[^/]+?)(?:\/objects)?\/?$/;

const replySchema = z.object({
  api_roots: z.array(z.string()).optional(),
  collections: z.array(z.object({ id: z.string(), can_read: z.boolean().optional() })).optional(),
  objects: z.array(z.unknown()).optional(),
  more: z.boolean().optional(),
  next: z.coerce.string().nullish(),
});

export const looksLikeTaxii = (address: string): boolean =>
  /\/taxii2?\/?$|\/taxii2\/[^.]*$|\/collections(?:\/[^/.]+(?:\/objects)?)?\/?$/.test(new URL(address).pathname);

async function read(ask: Ask, url: string) {
  const { body, headers } = await ask(url, ACCEPT);
  const text = await body.text();
  if (/^\s*</.test(text)) throw new SyncError({ kind: 'bad-package', fault: 'web-page' });
  try {
    return {
      ...replySchema.parse(JSON.parse(text)),
      size: body.size,
      addedLast: headers?.get('X-TAXII-Date-Added-Last'),
    };
  } catch {
    throw new SyncError({ kind: 'bad-package', fault: 'bad-json' });
  }
}

const withSlash = (path: string) => path.replace(/\/?$/, '/');

/** The address of the objects of each collection that can be read. */
async function collectionsAt(ask: Ask, address: string): Promise<string[]> {
  const { origin, pathname, search } = new URL(address);
  const [, collection] = COLLECTION.exec(pathname) ?? [];
  if (collection) return [`${origin}${collection}/objects/${search}`];
  const isListing = /\/collections\/?$/.test(pathname);
  const { api_roots: given } = isListing ? {} : await read(ask, origin + withSlash(pathname));
  // A root may name any host, and the password must not follow it there.
  const roots = (given ?? [pathname.replace(/collections\/?$/, '')])
    .flatMap((root) => URL.parse(withSlash(root), address) ?? [])
    .filter((root) => root.origin === origin);
  const found: string[] = [];
  for (const root of roots.slice(0, MOST_COLLECTIONS)) {
    const { collections = [] } = await read(ask, `${root}collections/`);
    const readable = collections.filter(({ can_read: canRead }) => canRead !== false);
    found.push(...readable.map(({ id }) => `${root}collections/${encodeURIComponent(id)}/objects/`));
  }
  if (!found.length || found.length > MOST_COLLECTIONS)
    throw new SyncError({ kind: 'bad-package', fault: 'no-collection' });
  return found;
}

/**
 * Gives the objects that are new since `cursors`, as one array. A relationship and its target may be on different pages,
 * so the pages are read together.
 */
export async function fetchTaxii(ask: Ask, address: string, cursors: Record<string, string> = {}) {
  const [parts, reached] = [Array<string>(), { ...cursors }];
  let [pages, bytes, hasMore] = [0, 0, false];
  for (const objectsAt of await collectionsAt(ask, address)) {
    const key = fingerprint(objectsAt);
    const asked = new Set<string>();
    const url = new URL(objectsAt);
    if (cursors[key]) url.searchParams.set('added_after', cursors[key]);
    // A server that gives the same page again would keep us here for ever.
    while (!asked.has(url.href)) {
      asked.add(url.href);
      const { objects = [], more, next, size, addedLast } = await read(ask, url.href);
      for (const object of objects) parts.push(JSON.stringify(object));
      if (addedLast) reached[key] = addedLast;
      [pages, bytes] = [pages + 1, bytes + size];
      const canPause = reached[key] !== cursors[key];
      if (!more || (hasMore = (pages >= MOST_PAGES && canPause) || bytes >= MOST_BYTES)) break;
      if (next) url.searchParams.set('next', next);
      else if (addedLast) url.searchParams.set('added_after', addedLast);
    }
    if (hasMore) break;
  }
  const hasMoved = JSON.stringify(reached) !== JSON.stringify(cursors);
  return { objects: new Blob(['[', parts.join(), ']']), cursors: reached, hasMore: hasMore && hasMoved };
}
