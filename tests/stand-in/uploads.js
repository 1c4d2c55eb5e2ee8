// The upload endpoint's half of the stand-in: it reads the multipart body at a set speed, and hashes what arrives.
import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';

const ENVIRONMENTS =
  /^(?:win7_sp1_en(?:x64_office2013|x86_office20(?:03|07|10|13))|win10_1903_enx64_office2016|ubuntu_1704_x64|centos_7_x64|kylin_desktop_v10)$/;
const LARGEST = 100 * 1024 * 1024;

/** Counts what has arrived in `call.received`, and gives nothing if the sender goes away. */
export async function receiveFile(
  request,
  call,
  { bytesASecond = Infinity, dropAfter = Infinity, holdAfter = Infinity, release },
) {
  const [chunks, start] = [[], Date.now()];
  call.received = 0;
  try {
    for await (const chunk of request) {
      chunks.push(chunk);
      call.received += chunk.length;
      if (call.received > dropAfter) request.socket.destroy();
      if (call.received > holdAfter) await release;
      const early = start + (call.received / bytesASecond) * 1000 - Date.now();
      if (early > 0) await setTimeout(early);
    }
    const form = await new Response(Buffer.concat(chunks), {
      headers: { 'Content-Type': request.headers['content-type'] },
    }).formData();
    const file = form.get('file');
    const bytes = Buffer.from(await file.arrayBuffer());
    const hashes = ['md5', 'sha1', 'sha256'].map((name) => [name, createHash(name).update(bytes).digest('hex')]);
    return { name: file.name, bytes: bytes.length, ...Object.fromEntries(hashes) };
  } catch {
    call.wasCut = true;
    return undefined;
  }
}

export function answerUpload(_, { file, parameters: { sandbox_type, run_time = '60', ...others } }) {
  const wrong = [
    !file && 'file',
    (file?.bytes === 0 || file?.bytes > LARGEST) && 'file',
    sandbox_type !== undefined && !ENVIRONMENTS.test(sandbox_type) && 'sandbox_type',
    !(Number(run_time) >= 60 && Number(run_time) <= 300) && 'run_time',
    ...Object.keys(others),
  ].find(Boolean);
  if (wrong) return { status: 400, msg: `Invalid parameter:${wrong}` };
  return { data: { sha256: file.sha256, permalink: `https://portal.example.net/hash/${file.sha256}` } };
}

/** The stand-in analyses nothing, so an uploaded file's verdict is unknown. It comes after a 404 and a 202. */
export function uploadedSample(hash, log) {
  const at = log.findLastIndex(
    ({ file, isAccepted }) => isAccepted && [file.md5, file.sha1, file.sha256].includes(hash),
  );
  const polls = log.slice(at, -1).filter(({ subject }) => subject === hash).length;
  return at < 0
    ? undefined
    : { polls, sample: { ...log[at].file, verdict: 'unknown', type: 'Data', flagged: 0, score: 0 } };
}
