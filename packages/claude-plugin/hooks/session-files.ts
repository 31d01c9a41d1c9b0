/** The session's transcripts, as the host lets a mod read them. */
import type { EngineInterface } from 'claude-code';
import { hasUncalledServer } from '../../segment-context-bar/src/portable/advice/evidence';
import { bytesOf, type Reading, readCalls, readOn, type TranscriptFile } from './transcript';

async function openFile($: EngineInterface, path: string): Promise<TranscriptFile> {
  const { size } = await $.fs.stat(path);
  const read = async (offset: number, length: number): Promise<Uint8Array> =>
    bytesOf((await $.fs.read(path, { as: 'bytes', offset, length })).base64);
  return { path, size, read };
}

/** Workflows keep their agents in folders of their own. */
async function transcriptsIn($: EngineInterface, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const { name, kind } of await $.fs.list(folder).catch(() => [])) {
    if (kind === 'dir') paths.push(...(await transcriptsIn($, `${folder}/${name}`)));
    else if (/^agent-.*\.jsonl$/.test(name)) paths.push(`${folder}/${name}`);
  }
  return paths;
}

export async function readTranscript(
  $: EngineInterface,
  reading: Reading | null,
  isPaneOpen: boolean,
): Promise<Reading> {
  const { transcriptPath: path } = await $.session.info();
  const next = await readOn(reading, await openFile($, path), isPaneOpen);
  const { advising } = next;
  if (!advising || !hasUncalledServer(advising.evidence)) return next;
  // The server may have been called before the last compaction, or by a subagent.
  for (const other of [path, ...(await transcriptsIn($, path.replace(/\.jsonl$/, '/subagents')))])
    await readCalls(advising, await openFile($, other));
  return next;
}
