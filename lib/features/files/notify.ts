import { browser } from 'wxt/browser';
import { visibleName, type FileRecord } from './file';
import { openWorkbench } from '@/lib/features/cards/open-page';

/** A notification can outlast the worker, so its id says where a click leads: to a hash's report, or to the list. */
export function notify({ id, name, stage, hashes }: FileRecord, title: string): void {
  const isDone = stage.name === 'done';
  const message = `${visibleName(name)}\n${isDone ? 'Click for the full report.' : 'Click to see why, and what to do.'}`;
  const options = { type: 'basic', iconUrl: browser.runtime.getURL('/icons/128.png'), title, message } as const;
  // The system may have notifications turned off. The list says the same.
  browser.notifications.create(`${id} ${isDone ? hashes?.sha256 : ''}`, options).catch(() => undefined);
}

export function listenForNotifications(): void {
  browser.notifications.onClicked.addListener((id) => {
    const [from, text] = id.split(' ');
    void openWorkbench(text ? { view: 'lookup', text } : { view: from === 'watches' ? 'history' : 'files' }, false);
    void browser.notifications.clear(id);
  });
}
