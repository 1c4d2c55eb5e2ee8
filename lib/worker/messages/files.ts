import { z } from 'zod';
import { FILE_COMMANDS, onUploadEnded, refuseInPrivate, uploadFile } from '@/lib/features/files/commands';
import { RUN_SECONDS } from '@/lib/features/files/file';
import { announceFile } from '@/lib/features/files/intake';
import { listFiles } from '@/lib/features/files/verdicts';
import { text } from '@/lib/platform/messages/shapes';
import { id, sandbox, screen } from './define';

export const FILE_MESSAGES = {
  files: screen({}, listFiles),
  'add-file': screen({ name: text, size: z.int().min(0) }, ({ name, size }, { isPrivate }) => {
    refuseInPrivate(isPrivate);
    return announceFile(name, size);
  }),
  'upload-file': screen(
    { id, sandbox, runSeconds: z.int().min(RUN_SECONDS.least).max(RUN_SECONDS.most) },
    (request, { isPrivate }) => {
      refuseInPrivate(isPrivate);
      return uploadFile(request.id, request);
    },
  ),
  'command-file': screen({ id, command: z.enum(['cancel', 'check-again', 'remove']) }, (request) =>
    FILE_COMMANDS[request.command](request.id),
  ),
  'upload-ended': screen({ id }, (request) => onUploadEnded(request.id)),
};
