import type { EngineInterface } from 'claude-code';
import { readJson, stateFolder } from './state';

const EVERY_MS = 1000;

async function passOn($: EngineInterface): Promise<void> {
  const folder = `${await stateFolder($)}/sessions/${await $.session.id()}/plugin`;
  if (!(await $.fs.exists(`${folder}/notify.json`))) return;
  const text = (await readJson($, `${folder}/notify.json`, false))?.text;
  if (typeof text !== 'string') return;
  await $.fs.remove(`${folder}/notify.json`);
  const outcome = await $.ui.notify(text, { title: 'Claude Code' });
  await $.fs.write(`${folder}/notified.json`, JSON.stringify(outcome));
}

/** Sends the notifications that the engine leaves for it through the channel that the person has chosen in Claude Code. */
export function passNotificationsOn($: EngineInterface): void {
  // With no answer, the engine tries its next way.
  $.clock.every(EVERY_MS, () => passOn($).catch(() => {}));
}
