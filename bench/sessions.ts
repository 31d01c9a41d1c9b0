import { spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type Subject, type Timed, time } from './measure';
import { enginesOf, stopEnginesOf, untilQuiet } from './processes';
import { BIN, bareEnv, hostInput, type Window, write } from './world';

/** Times `statusline sessions` in each of its forms. Every window has a host and an engine, and one engine is frozen. */
export async function timeSessions(
  home: string,
  windows: readonly Window[],
  runs: number,
): Promise<[name: string, timed: Timed][]> {
  const hosts = windows.map((window) => {
    const host = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
    const status = { sessionId: window.session, status: 'idle', statusUpdatedAt: Date.now() };
    write(join(home, '.claude', 'sessions', `${host.pid}.json`), JSON.stringify(status));
    const env = { ...bareEnv(home), CLAUDE_PID: String(host.pid) };
    spawnSync(process.execPath, [BIN], { cwd: window.project, env, input: hostInput(window) });
    return host;
  });
  try {
    await untilQuiet(home, () => {});
    const [frozen] = await enginesOf(home);
    if (frozen !== undefined) process.kill(frozen, 'SIGSTOP');
    const { stdout } = spawnSync(process.execPath, [BIN, 'sessions', '--json'], { env: bareEnv(home) });
    if (JSON.parse(String(stdout)).length !== windows.length) throw new Error('sessions left windows out');

    const results: [string, Timed][] = [];
    for (const args of [['sessions'], ['sessions', '--json'], ['sessions', '--tmux']]) {
      const subject: Subject = { argv: [process.execPath, BIN, ...args], home, cwd: home, prepare: () => '' };
      results.push([args.join(' '), await time(subject, runs)]);
    }
    return results;
  } finally {
    await stopEnginesOf(home);
    for (const host of hosts) host.kill();
  }
}
