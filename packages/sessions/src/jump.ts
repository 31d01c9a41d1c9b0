/** Going to a window. Each way rejects, with the cause, when it cannot. */
import { execFile } from 'node:child_process';
import type { WindowSummary } from '@statusline-kit/core';
import { type Env, machineId, messageOf } from '@statusline-kit/core/internal';
import { quote } from 'shlex';
import type { Listed } from './list';
import { describePlace, type Place, tmuxSocket } from './place';

const LIMIT_MS = 3000;
const BY_NEED: readonly WindowSummary['state'][] = ['waiting', 'failed', 'done', 'working', 'idle'];

function run(file: string, args: string[], env: Env): Promise<string> {
  return new Promise((resolve, reject) =>
    execFile(file, args, { env, timeout: LIMIT_MS }, (error, stdout, stderr) =>
      error ? reject(new Error(`${file}: ${stderr.trim() || error.code}`)) : resolve(stdout),
    ),
  );
}

async function inTmux({ pane, socket }: NonNullable<Place['tmux']>, env: Env): Promise<string | null> {
  const tmux = (...args: string[]): Promise<string> =>
    run('tmux', [...(socket ? ['-S', socket] : []), ...args], env);
  const select = ['select-window', '-t', pane, ';', 'select-pane', '-t', pane, ';'];
  const watchers = Number(await tmux(...select, 'display-message', '-p', '-t', pane, '#{session_attached}'));
  const isInside = tmuxSocket(env) !== undefined && tmuxSocket(env) === (socket ?? tmuxSocket(env));
  // From outside, a client that shows another session is taken only if none shows this one.
  if (!isInside && watchers > 0) return null;
  return tmux('switch-client', '-t', pane).then(
    () => null,
    () =>
      `No terminal shows that tmux server. To attach one: tmux ${socket ? `-S ${quote(socket)} ` : ''}attach -t ${pane}`,
  );
}

/** Zellij cannot be told a pane's id, so the focus goes round each tab's panes. A whole round leaves a tab as it was. */
async function inZellij({ session, pane }: NonNullable<Place['zellij']>, env: Env): Promise<void> {
  const act = (...args: string[]): Promise<string> =>
    run('zellij', [`--session=${session}`, 'action', ...args], env);
  const focused = async (): Promise<string> => {
    const id = /^\d+\s+(\w+)/m.exec(await act('list-clients'))?.[1];
    if (!id) throw new Error(`no terminal shows it. Run: zellij attach ${quote(session)}`);
    return id;
  };
  async function isInTab(): Promise<boolean> {
    for (const seen = new Set<string>(); ; await act('focus-next-pane')) {
      const id = await focused();
      if (id === `terminal_${pane}`) return true;
      if (seen.has(id)) return false;
      seen.add(id);
    }
  }
  if (await isInTab()) return;
  const tabs = (await act('query-tab-names')).trimEnd().split('\n');
  for (const _ of tabs) {
    await act('go-to-next-tab');
    if (await isInTab()) return;
  }
  throw new Error('zellij: it is in no tab, or in a floating pane that is hidden');
}

/** The window whose session id starts with `id`, or without one the window that most needs the person. */
export function chooseWindow(windows: readonly Listed[], id: string | undefined): Listed {
  const wanted = id?.trim().toLowerCase();
  const matching = windows.filter(({ summary }) => summary.id.toLowerCase().startsWith(wanted ?? ''));
  const exact = matching.filter(({ summary }) => summary.id.toLowerCase() === wanted);
  const ids = new Set(matching.map(({ summary }) => summary.id));
  if (wanted && exact.length === 0 && ids.size > 1)
    throw new Error(`"${id}" is the start of ${ids.size} session ids. Give more of it.`);
  const need = ({ summary }: Listed): number => BY_NEED.indexOf(summary.state);
  const [chosen] = (exact.length > 0 ? exact : matching).toSorted((a, b) => need(a) - need(b));
  if (chosen) return chosen;
  throw new Error(
    wanted
      ? `No open window has the session "${id}". Run "statusline sessions --json" for their ids.`
      : 'No window is open.',
  );
}

/** Goes to a window, and may have something to add. Rejects with where it is, when it cannot. */
export async function jumpTo(
  { summary, record: { place, machine } }: Listed,
  env: Env,
): Promise<string | null> {
  const folder = summary.cwd === null ? '' : `, working in ${summary.cwd}`;
  if (place && machine !== machineId()) throw new Error(`That window is on ${place.hostname}${folder}.`);
  if (place?.attachCommand)
    throw new Error(`That session runs in the background. To open it: ${place.attachCommand}`);
  const where = `That window is in ${(place && describePlace(place)) ?? 'a terminal'}${folder}`;
  if (!place?.tmux && !place?.zellij)
    throw new Error(`${where}. Only tmux and Zellij can be told to go there.`);
  try {
    if (place.zellij) await inZellij(place.zellij, env);
    return place.tmux ? await inTmux(place.tmux, env) : null;
  } catch (error) {
    throw new Error(`${where}, but ${messageOf(error)}`);
  }
}
