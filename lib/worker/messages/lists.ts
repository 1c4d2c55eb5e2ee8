import { z } from 'zod';
import { checkList, commandList } from '@/lib/features/lists/commands';
import { listStoredFile } from '@/lib/features/lists/from-file';
import { gather, pageInTab, takePage } from '@/lib/features/lists/from-page';
import { choiceSchema } from '@/lib/features/lists/list';
import { rowsOfBlock } from '@/lib/features/lists/resolve-rows';
import { indicatorSchema as indicator } from '@/lib/intel/schemas';
import { text } from '@/lib/platform/messages/shapes';
import { id, message, screen } from './define';

export const LIST_MESSAGES = {
  'add-to-list': message(
    { indicator, note: z.string().max(2000).optional(), tabId: z.int().optional() },
    {
      fromScreen: async ({ tabId, ...added }, { isPrivate }) =>
        gather(added, { ...(tabId !== undefined && (await pageInTab(tabId))), isPrivate }),
      fromFrame: (request, sender) => gather(request, sender),
    },
  ),
  'take-page': screen({ tabId: z.int() }, ({ tabId }, { isPrivate }) => takePage(tabId, isPrivate)),
  'take-file': screen({ id }, (request) => listStoredFile(request.id)),
  'list-rows': screen({ id, block: z.int().min(0), digest: text.optional() }, (request) =>
    rowsOfBlock(request.id, request.block, request.digest),
  ),
  'check-list': screen({ id, choice: choiceSchema, most: z.int() }, (request, { isPrivate }) =>
    checkList(request, isPrivate),
  ),
  'command-list': screen({ id, command: z.enum(['pause', 'resume', 'cancel']), source: id.optional() }, (request) =>
    commandList(request.id, request.command, request.source),
  ),
};
