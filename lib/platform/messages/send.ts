// Part of the content script, so it takes nothing but types from the schemas.
import { browser } from 'wxt/browser';
import type { Envelope, Replies } from './replies';
import type { FrameRequest, ScreenRequest } from './requests';

/** Asks the worker, and throws with its reason if it refuses. */
export async function send<Request extends FrameRequest | ScreenRequest>(
  request: Request,
): Promise<Replies[Request['type']]> {
  const reply: Envelope<Replies[Request['type']]> | undefined = await browser.runtime.sendMessage(request);
  if (!reply) throw new Error('IOC Loupe did not answer.');
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
