// The attachments of a mail. Each can be handed to Files, which asks before it uploads anything.
import { useState } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import type { MailSummary } from '@/lib/features/documents/mail/summary';
import { postFileNews } from '@/lib/features/files/channel';
import { visibleName } from '@/lib/features/files/file';
import { readAttachment } from '@/lib/features/lists/store';
import { routeToHash } from '@/lib/platform/messages/routes';
import { messageOf, send } from '@/lib/platform/messages/send';

type Props = { listId: string; attachments: MailSummary['attachments'] };

export function Attachments({ listId, attachments }: Props) {
  const [error, setError] = useState<string>();
  async function handToFiles(name: string, sha256: string): Promise<void> {
    const blob = await readAttachment(listId, sha256);
    if (!blob) throw new Error(`${name} is no longer stored. Drop the mail here again.`);
    // The bytes are copied, so that deleting the list cannot take them from Files.
    const file = new File([await blob.arrayBuffer()], name);
    const id = await send({ type: 'add-file', name, size: file.size, private: false });
    postFileNews({ type: 'file', id, file });
    location.assign(routeToHash({ view: 'files' }));
  }
  return (
    <>
      <ul aria-label="Attachments">
        {attachments.map(({ name, size, sha256 }, at) => (
          <li key={at}>
            <bdi title={`SHA-256 ${sha256}`}>{visibleName(name)}</bdi>{' '}
            {size > 0 ? (
              <button
                type="button"
                class="link"
                onClick={() => void handToFiles(name, sha256).catch((failure) => setError(messageOf(failure)))}
              >
                Open in Files
              </button>
            ) : (
              <span class="muted">empty</span>
            )}
          </li>
        ))}
      </ul>
      <Failure error={error} />
    </>
  );
}
