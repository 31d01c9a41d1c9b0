/** The MCP server that Codex asks for its footer. It is a bundle of its own, so that nothing else loads the SDK. */
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { type Fields, fieldAt } from '@statusline-kit/core';
import { type Env, under } from '@statusline-kit/core/internal';
import { stateDir } from '../..';
import type { DrawFrame } from '../../host';
import { fieldsOf, stringOf } from '../../records/values';
import { codexHome, PID_VARIABLE, PROVIDER, TERMINAL_VARIABLES } from '../names';
import { answerReads } from './answer';
import { type CodexWindow, codexWindows } from './processes';
import { followWindow } from './window';

const SNAPSHOT_KEY = 'com.openai/codex-statusline-state';
const URI = 'ui://statusline-kit/footer';

/** Codex finds a footer through a tool. With no visibility, the model is not told of it. */
const TOOL = {
  name: PROVIDER.tool,
  title: 'statusline-kit',
  inputSchema: { type: 'object' as const },
  _meta: {
    ui: { visibility: [] },
    'openai/ui': { entrypoints: [{ type: 'statusline', resourceUri: URI }] },
  },
};

/** An engine takes its environment from ours. */
function enter(window: CodexWindow, env: NodeJS.ProcessEnv): void {
  env[PID_VARIABLE] = String(window.pid);
  for (const name of TERMINAL_VARIABLES) {
    if (window.env[name] === undefined) delete env[name];
    else env[name] = window.env[name];
  }
}

function drawInWindow(draw: DrawFrame): (snapshot: Fields) => Promise<string> {
  const { env } = process;
  const sharesHome = (other: Env): boolean => codexHome(other) === codexHome(env);
  const windowOf = followWindow({
    claims: under(stateDir(env), 'codex-windows'),
    id: String(process.pid),
    windows: () => codexWindows().filter((window) => window.isParent || sharesHome(window.env)),
  });
  return (snapshot) => {
    const cwd = stringOf(fieldAt(snapshot, 'thread.workspace.cwd')) ?? codexHome(env);
    const window = windowOf({
      cwd,
      isWorking: fieldAt(snapshot, 'thread.agent.state') === 'working',
      now: Date.now(),
    });
    if (window) enter(window, env);
    else delete env[PID_VARIABLE];
    return draw({ rawInput: JSON.stringify(snapshot), env, cwd });
  };
}

export async function serve(draw: DrawFrame): Promise<void> {
  const answer = answerReads(drawInWindow(draw));
  const server = new Server(
    { name: PROVIDER.server, version: '1' },
    { capabilities: { tools: {}, resources: {} } },
  );
  server.setRequestHandler('tools/list', () => ({ tools: [TOOL] }));
  // The model can list resources too.
  server.setRequestHandler('resources/list', () => ({ resources: [] }));
  server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
  server.setRequestHandler('resources/read', async ({ params: { uri, _meta } }) => ({
    contents: [{ uri, mimeType: 'application/json', text: await answer(fieldsOf(_meta?.[SNAPSHOT_KEY])) }],
  }));
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  await server.connect(new StdioServerTransport());
  return closed;
}
