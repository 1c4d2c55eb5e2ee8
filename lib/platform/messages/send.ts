// Part of the content script, so it holds no schemas.
import { browser } from 'wxt/browser';

/** The request and the reply of each message. The worker's table fills this in, from its schemas and its handlers. */
export interface Messages {}

export type ReplyTo<Type extends keyof Messages> = Messages[Type]['reply'];
export type Envelope<Value> = { value: Value } | { error: string };

/**
 * Asks the worker, and throws with its reason if it refuses. The popup belongs to no tab, so it says with `private`
 * whether the window that it serves is private.
 */
export async function send<Type extends keyof Messages>(
  request: { type: Type; private?: boolean } & Messages[Type]['request'],
): Promise<ReplyTo<Type>> {
  const reply: Envelope<ReplyTo<Type>> | undefined = await browser.runtime.sendMessage(request);
  if (!reply) throw new Error('IOC Loupe did not answer.');
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
