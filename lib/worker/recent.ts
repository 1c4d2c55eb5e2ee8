import type { Indicator } from '@/lib/finder';
import { keyOf, withoutCredentials } from '@/lib/intel/indicator';
import { diskShelf } from './shelf';

const KEPT = 20;

type Recent = { indicator: Indicator; at: number };
const shelf = diskShelf<Recent[]>('recent');

export async function remember(looked: Indicator): Promise<void> {
  const indicator = withoutCredentials(looked);
  const others = (all: Recent[]) => all.filter((each) => keyOf(each.indicator) !== keyOf(indicator));
  await shelf.update('all', (all = []) => [{ indicator, at: Date.now() }, ...others(all)].slice(0, KEPT));
}

export const recentLookups = async (): Promise<Recent[]> => (await shelf.get('all')) ?? [];

export const forgetRecent = (): Promise<void> => shelf.delete('all');
