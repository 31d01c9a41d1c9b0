import type { On } from 'claude-code';
import { mock } from 'claude-code/testing';

const used = (id: string, name: string, tokens: number) => ({
  id,
  name,
  tokens,
  kind: 'used',
  isDeferred: false,
});

/** Answers all that the mod asks of the host, from a state that a test can change. */
export function fakeHost(on: On, { env = {}, store = {} } = {}) {
  const host = {
    clock: mock.clock(on, { now: 1_000_000 }),
    sessionId: 'first',
    window: 200_000,
    /** What the latest response measured. */
    measured: 48_000 as number | null,
    categories: [
      used('system_prompt', 'System prompt', 2400),
      used('system_tools', 'System tools', 12_600),
      used('mcp_instructions', 'MCP server instructions', 16),
      { ...used('mcp_tools_deferred', 'MCP tools (deferred)', 9000), kind: 'deferred', isDeferred: true },
      used('messages', 'Messages', 4000),
    ] as object[],
    files: new Map<string, string>(),
    /** The lines of the session's transcript, once there is one. */
    transcript: null as object[] | null,
    bytesRead: 0,
    store: new Map<string, unknown>(Object.entries(store)),
    /** Writes a value as the engine's caches do. */
    cache: (path: string, value: object) =>
      host.files.set(`/home/me/.claude/statusline/${path}`, `${JSON.stringify(value)}\n`.repeat(2)),
    breakdownsAsked: [] as unknown[],
    handover: (dir = '/home/me/.claude') =>
      JSON.parse(
        host.files.get(`${dir}/statusline/sessions/${host.sessionId}/context-bar/host.json`) ?? 'null',
      ),
  };
  mock.env(on, { HOME: '/home/me', ...env });
  on('store.get', (_, e) => ({ value: host.store.get(e.key) }));
  on('store.set', (_, e) => ({ value: void host.store.set(e.key, e.value) }));
  on('fs.write', (_, e) => ({ value: void host.files.set(e.path, e.text) }));
  on('fs.exists', (_, e) => ({ value: host.files.has(e.path) }));
  const transcript = () =>
    new TextEncoder().encode(host.transcript?.map((line) => `${JSON.stringify(line)}\n`).join(''));
  on('session.info', () => ({ value: { transcriptPath: `/home/me/${host.sessionId}.jsonl` } }));
  on('session.cwd', () => ({ value: '/project' }));
  on('session.root', () => ({ value: '/project' }));
  on('fs.stat', () =>
    host.transcript ? { value: { size: transcript().length } } : { deny: 'No such file' },
  );
  on('fs.list', (_, e) => ({
    value: [...host.files.keys()]
      .filter((path) => path.startsWith(`${e.path}/`))
      .map((path) => ({ name: path.slice(e.path.length + 1), kind: 'file' })),
  }));
  on('fs.read', (_, e) => {
    if (!e.path.endsWith('.jsonl'))
      return host.files.has(e.path) ? { value: host.files.get(e.path) } : { deny: 'No such file' };
    const bytes = transcript().subarray(e.offset, e.offset + e.length);
    host.bytesRead += bytes.length;
    return { value: { base64: bytes.toBase64() } };
  });
  on('ui.open', () => ({ value: { isPlaced: true } }));
  on('ui.close', () => ({ value: undefined }));
  on('session.id', () => ({ value: host.sessionId }));
  on('session.usage', (_, e) => {
    host.breakdownsAsked.push(e.breakdown);
    const usage = { input_tokens: host.measured, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
    const breakdown = {
      categories: host.categories,
      totalTokens: 19_016,
      rawMaxTokens: host.window,
      autoCompactThreshold: host.window - 33_000,
      model: 'claude-opus-5-6',
      apiUsage: host.measured === null ? null : usage,
    };
    return { value: { startedAt: 0, rateLimits: [], context: { window: 1_000_000, breakdown } } };
  });
  on('command.register', (_, e) => ({ value: { command: e.name } }));
  on('session.start', (_, e) => ({ cwd: e.cwd }));
  on('classic.SessionStart', () => ({}));
  on('turn.complete', (_, e) => ({ text: e.answer }));
  on('session.compact', (_, e) => ({ messages: e.messages }));
  on('ui.render', ($, e) => $.ui.resolve(e).Box({}));
  on('ui.toast', () => ({ value: undefined }));
  return host;
}

export const START = { cwd: '/project', surface: 'terminal', isInteractive: true };

export const TURN = { answer: 'Done.', durationMs: 1, isAborted: false, turnId: 'turn', reason: 'answer' };
