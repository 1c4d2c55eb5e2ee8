// Checks every message by its sender and its schema, and hands it to its handler.
import { browser, type Browser } from 'wxt/browser';
import { z } from 'zod';
import { messageOf, type Envelope } from '@/lib/platform/messages/send';
import { frameOf } from './frame-requests';
import { MESSAGES } from './messages';
import type { Message } from './messages/define';

const table = new Map<string, Message>(Object.entries(MESSAGES));
const envelope = z.object({ type: z.string(), private: z.boolean().optional() });

function isOwnPage({ url, origin }: Browser.runtime.MessageSender): boolean {
  const home = browser.runtime.getURL('/');
  return Boolean(url?.startsWith(home)) && (origin === undefined || `${origin}/` === home);
}

async function answer(sent: unknown, sender: Browser.runtime.MessageSender): Promise<unknown> {
  if (sender.id !== browser.runtime.id) throw new Error('Only IOC Loupe may ask.');
  const head = envelope.safeParse(sent).data;
  const message = table.get(head?.type ?? '');
  const { data: request, error } = message?.schema.safeParse(sent) ?? {};
  if (!isOwnPage(sender)) {
    if (!message?.fromFrame || error) throw new Error('A page may not ask this.');
    return message.fromFrame(request, await frameOf(sender));
  }
  if (!message?.fromScreen) throw new Error('There is no such request.');
  if (error) throw new Error(error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
  return message.fromScreen(request, { isPrivate: Boolean(sender.tab?.incognito || head?.private) });
}

export function listenForRequests(): void {
  browser.runtime.onMessage.addListener((message, sender, respond: (reply: Envelope<unknown>) => void) => {
    answer(message, sender).then(
      (value) => respond({ value }),
      (error) => respond({ error: messageOf(error) }),
    );
    return true;
  });
}
