import { browser, type Browser } from 'wxt/browser';
import type { Envelope } from '@/lib/platform/messages/replies';
import { frameRequest, screenRequest } from '@/lib/platform/messages/requests';
import { messageOf } from '@/lib/platform/messages/send';
import { answerFrame } from './answer-frame';
import { answerScreen } from './answer-screen';

function isOwnPage({ url, origin }: Browser.runtime.MessageSender): boolean {
  const home = browser.runtime.getURL('/');
  return Boolean(url?.startsWith(home)) && (origin === undefined || `${origin}/` === home);
}

async function answer(message: unknown, sender: Browser.runtime.MessageSender): Promise<unknown> {
  if (sender.id !== browser.runtime.id) throw new Error('Only IOC Loupe may ask.');
  if (!isOwnPage(sender)) {
    const request = frameRequest.safeParse(message).data;
    if (!request) throw new Error('A page may not ask this.');
    return answerFrame(request, sender);
  }
  const { data: request, error } = screenRequest.safeParse(message);
  if (error) throw new Error(error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
  return answerScreen(request, sender.tab?.incognito ?? false);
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
