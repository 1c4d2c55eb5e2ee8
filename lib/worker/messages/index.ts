// Everything that the worker can be asked: each message's schema, who may send it, and its handler. The types of `send` are
// taken from this table, so a wrong request or a wrong use of a reply does not compile.
import type { Message } from './define';
import { CARD_MESSAGES } from './cards';
import { FEED_MESSAGES } from './feeds';
import { FILE_MESSAGES } from './files';
import { LIST_MESSAGES } from './lists';
import { PAGE_MESSAGES } from './pages';
import { SETTING_MESSAGES } from './settings';
import { TEAM_MESSAGES } from './team';

export const MESSAGES = {
  ...PAGE_MESSAGES,
  ...CARD_MESSAGES,
  ...FILE_MESSAGES,
  ...LIST_MESSAGES,
  ...FEED_MESSAGES,
  ...TEAM_MESSAGES,
  ...SETTING_MESSAGES,
};

type Contract = {
  [Type in keyof typeof MESSAGES]: (typeof MESSAGES)[Type] extends Message<infer Request, infer Reply>
    ? { request: Request; reply: Reply }
    : never;
};

declare module '@/lib/platform/messages/send' {
  interface Messages extends Contract {}
}
