import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { transcript } from 'statusline-kit/testing';
import { onTestFinished } from 'vitest';
import type { sandbox } from './sandbox';

/** A window in a sandbox: a process that stands for Claude Code, its status file, and a session begun `ageS` ago. */
export function openWindow(box: ReturnType<typeof sandbox>, id: string, { ageS = 60, fields = {} } = {}) {
  const host = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  onTestFinished(() => void host.kill());
  const startedAt = Date.now() - ageS * 1000;
  const session = transcript({ startAt: startedAt });
  const path = box.write(`${id}.jsonl`, '');
  let written = 0;

  function status(state: string, more: object = {}): void {
    const file = { sessionId: id, status: state, statusUpdatedAt: Date.now(), ...more };
    box.write(`home/.claude/sessions/${host.pid}.json`, file);
  }

  /** Adds to the transcript, at the present time unless it is the first addition. */
  function add(steps: (builder: typeof session) => unknown): void {
    steps(written === 0 ? session : session.wait(Math.max(0, Date.now() - session.now)));
    appendFileSync(path, String(session).slice(written));
    written = String(session).length;
  }

  return {
    startedAt,
    pid: host.pid,
    status,
    add,
    work(): void {
      add((builder) => builder.prompt('a private prompt').call('Bash', { command: 'npm test' }));
      status('busy');
    },
    finish(): void {
      add((builder) => builder.result().text().end());
      status('idle');
    },
    refresh: (more: object = {}, env: object = {}) =>
      box.frame({
        env: { CLAUDE_PID: String(host.pid), ...env },
        input: { session_id: id, transcript_path: path, ...fields, ...more },
      }),
    async close(): Promise<void> {
      host.kill('SIGKILL');
      await once(host, 'exit');
    },
  };
}
