import { browser } from 'wxt/browser';
import { formatIndicator } from '@/lib/finder';
import { withoutCredentials } from '@/lib/intel/indicator';
import type { Destination } from '@/lib/messages/requests';
import { hashOf, type Route } from '@/lib/messages/routes';
import { privateShelf } from './shelf';

const handedOver = privateShelf<string>('hand-over');

async function openRoute(page: '/workbench.html' | '/options.html', route: Route): Promise<void> {
  await browser.tabs.create({ url: browser.runtime.getURL(page) + hashOf(route) });
}

/** The workbench opens in a normal window, so a private value waits in memory until the user agrees to that. */
export async function openWorkbench(text: string, isPrivate: boolean): Promise<void> {
  if (!isPrivate || !text) return openRoute('/workbench.html', { view: 'lookup', text });
  const ticket = crypto.randomUUID();
  await handedOver.set(ticket, text);
  return openRoute('/workbench.html', { view: 'private', ticket });
}

export async function takeOver(ticket: string): Promise<string | undefined> {
  const text = await handedOver.get(ticket);
  await handedOver.delete(ticket);
  return text;
}

export async function openPage(destination: Destination, isPrivate: boolean): Promise<void> {
  if (destination.page === 'options') return browser.runtime.openOptionsPage();
  const text = formatIndicator(withoutCredentials(destination.indicator));
  if (destination.page === 'lookup') return openWorkbench(text, isPrivate);
  if (isPrivate) throw new Error('Ignoring a value stores it, so it cannot be done from a private window.');
  return openRoute('/options.html', { view: 'ignore', text });
}
