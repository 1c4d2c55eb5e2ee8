import { z } from 'zod';
import { indicatorSchema } from '@/lib/intel/schemas';

/** What a frame says that it holds. `hasMore` means that a table seems to have rows that were not drawn. */
export const pageReplySchema = z
  .object({
    entries: z.array(z.object({ indicator: indicatorSchema, count: z.int().min(1), isLinkOnly: z.boolean() })),
    hasMore: z.boolean().optional(),
  })
  .catch({ entries: [] });
