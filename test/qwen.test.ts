import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  linesOf,
  reply,
  SESSION_ID,
  stdinOf,
  telemetry,
  turnOf,
} from '../packages/hosts/src/qwen/fixtures/session';
import { sandbox } from './sandbox';

const HOST = ['--host', 'qwen'];
const SETTINGS = 'home/.qwen/settings.json';

describe('install', () => {
  it('takes the place of a preset, and uninstall gives the same bytes back', async () => {
    const { write, run } = sandbox();
    const before =
      '// Mine\n{\n  "ui": {\n    "statusLine": { "type": "preset", "items": ["model"] } // Short\n  }\n}\n';
    const file = write(SETTINGS, before);
    expect((await run(['install', ...HOST])).code).toBe(0);
    expect(JSON.parse(readFileSync(file, 'utf8').replace(/\/\/ (Mine|Short)/g, '')).ui.statusLine).toEqual({
      type: 'command',
      command: expect.stringContaining('--host qwen'),
      refreshInterval: expect.any(Number),
      respectUserColors: true,
      hideContextIndicator: true,
    });
    await run(['uninstall', ...HOST]);
    expect(readFileSync(file, 'utf8')).toBe(before);
  });
});

describe('doctor', () => {
  it("names a project's file that hides the line, dims it or cannot be read", async () => {
    const { write, run } = sandbox();
    await run(['install', ...HOST]);
    expect(await run(['doctor', ...HOST])).toMatchObject({ code: 0 });
    for (const [text, finding] of [
      ['{ "ui": { "statusLine": { "type": "preset" } } }', /project.*has its own ui\.statusLine/],
      ['{ "ui": { "statusLine": null } }', /project.*has its own ui\.statusLine/],
      ['{ "ui": { "statusLine": { "respectUserColors": false } } }', /dims the line.*project/],
      ['{ "ui": {}, }', /cannot read .*project.*no trailing comma/],
    ] as const) {
      write('project/.qwen/settings.json', text);
      expect((await run(['doctor', ...HOST])).stdout.replace(/\s+/g, ' ')).toMatch(finding);
    }
  });
});

describe('a frame', () => {
  function session() {
    const box = sandbox();
    const project = join(box.home, '.qwen', 'projects', 'widgets');
    const at = Date.now() - 10_000;
    const ofAgent = { ...reply(at, [], 6000), isSidechain: true };
    const repeated = telemetry(at, 'api_response', { subagent_name: 'Explore', input_token_count: 6000 });
    box.write(join(project, 'chats', `${SESSION_ID}.jsonl`), linesOf([...turnOf(at, 2), repeated]));
    box.write(join(project, 'subagents', SESSION_ID, 'agent-Explore-a.jsonl'), linesOf([ofAgent]));
    const draw = (columns: number) =>
      box.frame({
        args: HOST,
        stdin: JSON.stringify(stdinOf(box.project, 20_500)),
        env: { QWEN_CODE_PROJECT_DIR: project, STATUSLINE_ENGINE: 'off', COLUMNS: String(columns) },
      });
    return { ...box, draw };
  }

  it("has two rows that fit beside Qwen Code's own figure, and no dollars", async () => {
    const { lines } = await session().draw(120);
    expect(lines).toEqual([
      expect.stringMatching(/^qwen3-coder-plus · project[^$]*$/),
      expect.stringContaining('of 200k'),
    ]);
    for (const line of lines) expect(line.length).toBeLessThanOrEqual(96);
  });

  it("counts a subagent's tokens once", async () => {
    const { write, draw } = session();
    write('home/statusline.config.json', { budgetMs: 3000, lines: [['tokens']] });
    expect((await draw(120)).segments[0]?.data).toMatchObject({
      input: 23_250,
      cacheRead: 23_250,
      output: 300,
    });
  });
});
