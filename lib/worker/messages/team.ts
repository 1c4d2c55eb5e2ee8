import { z } from 'zod';
import {
  addNote,
  changeNotes,
  editNote,
  importNotes,
  notesChangeSchema,
  ownNotes,
  searchNotes,
} from '@/lib/features/team/notes';
import { listWatches, stopWatching, watch } from '@/lib/features/watches/watch';
import { indicatorSchema as indicator } from '@/lib/intel/schemas';
import { canonical } from '@/lib/lookup/resolve';
import { indicators, text } from '@/lib/platform/messages/shapes';
import { LONGEST_TEXT, noteSchema } from '@/lib/sources/team/note';
import { anyone, id, screen } from './define';

export const TEAM_MESSAGES = {
  'add-note': anyone(
    { indicator, text: z.string().max(LONGEST_TEXT), isMalicious: z.boolean() },
    (request, { isPrivate }) => addNote({ ...request, indicator: canonical(request.indicator) }, isPrivate),
  ),
  notes: screen({ text, most: z.int().min(1) }, (request) => searchNotes(request.text, request.most)),
  'own-notes': screen({}, ownNotes),
  'change-notes': screen(notesChangeSchema.shape, changeNotes),
  'edit-note': screen(
    { id, changes: noteSchema.partial(), emptied: z.array(z.enum(['verdict', 'expires'])) },
    (request) => editNote(request.id, request.changes, request.emptied),
  ),
  'import-notes': screen({ name: text, content: z.string() }, ({ name, content }) => importNotes(name, content)),
  watch: anyone({ indicator }, (request, { isPrivate }) => watch([canonical(request.indicator)], isPrivate)),
  'watch-rows': screen({ indicators }, (request, { isPrivate }) => watch(request.indicators.map(canonical), isPrivate)),
  'stop-watching': screen({ indicator: indicator.optional() }, (request) => stopWatching(request.indicator)),
  watches: screen({}, listWatches),
};
