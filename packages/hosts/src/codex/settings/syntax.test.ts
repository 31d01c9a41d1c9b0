import { describe, expect, it } from 'vitest';
import { setup } from '../setup';
import { syntax } from './syntax';
import { valuesOf } from './toml';

const SERVER = ['/bin/sh', "/home/o'neil/statusline.sh", '--host', 'codex', '--serve'];

function statusLineFor(text: string, isUpgrade = false): unknown {
  return setup.statusLine({ env: {}, text, current: null, isUpgrade, commandIn: () => '', server: SERVER });
}

function install(text: string, isUpgrade = false): string {
  return syntax.write(text, syntax.format(text, statusLineFor(text, isUpgrade)));
}

const FILES = {
  empty: '',
  'only a comment': '# Mine',
  'other settings': 'model = "a" # why\n\n[projects."/a.b"]\ntrust_level = "trusted"\n\n\n# The end\n',
  tables:
    '[features]\napps = true  # keep\n\n[tui]\n  list = [\n  "a", # one\n]\n[mcp_servers.docs]\ncommand = "d"\n',
  'empty tables': '[features]\n[tui] # soon\n\n[mcp_servers]\n',
  'only inner tables': '[tui.keymap]\na = 1\n[features.agents]\nb = 2\n[[hooks.Stop]]\nc = 3\n',
  'dotted keys':
    'features.apps = true\ntui . "theme" = \'x\'\nmcp_servers.docs.command = "d"\n[other]\na = 1\n',
  'inline tables': 'features = {}\ntui = { theme = "x" }\nmcp_servers = {docs={command="d"}} # all\n',
  'inline tables over several lines': 'tui = {\n  theme = "x", # dark\n}\nfeatures = { }\n',
  'a text that looks like settings': 'notes = """\n[tui]\nstatus_line_provider = 1\n"""\n',
  'the feature turned off': '[features]\ntui_extensions_statusline   =   false # not yet\n',
  "Codex's own line": "[tui]\nstatus_line_provider = 'default'\n",
  'another provider': "tui.status_line_provider = {tool='t',server='s'} # mine\n",
  'another provider in a table': "[tui.status_line_provider]\n# Mine\nserver = 's' # s\ntool = 't'\n",
  'another provider in dotted keys':
    "[tui]\nstatus_line_provider.tool = 't'\nstatus_line_provider.server = 's'\n",
};

const SAVINGS: Record<string, (text: string) => string> = {
  'as it is': (text) => text,
  'with CRLF and a byte-order mark': (text) => text && `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'with no last line break': (text) => text.trimEnd(),
};

describe.each(Object.entries(SAVINGS))('a config.toml saved %s', (_, saved) => {
  it.each(Object.entries(FILES))('takes our line and gives its bytes back: %s', (_name, file) => {
    const text = saved(file);
    const installed = install(text);
    expect(valuesOf(installed)).toMatchObject({
      features: { tui_extensions_statusline: true },
      tui: { status_line_provider: { server: 'statusline-kit', tool: 'statusline' } },
      mcp_servers: { 'statusline-kit': { command: SERVER[0], args: SERVER.slice(1) } },
    });
    if (text.includes('\r\n')) expect(installed).not.toMatch(/[^\r]\n/);
    expect(install(installed, true)).toBe(installed);
    expect(syntax.write(installed, syntax.read(text))).toBe(text);
  });
});

it('reads back what it wrote, so that a second install has nothing to change', () => {
  const installed = install('');
  expect(JSON.parse(syntax.read(installed) ?? '')).toEqual(statusLineFor(installed, true));
});

it('keeps what the user has added to our server, and turns it on again', () => {
  const edited = `${install('')}enabled = false\n\n[mcp_servers.statusline-kit.env]\nCITY = "Oslo" # home\n`;
  expect(install(edited, true)).toBe(edited.replace('enabled = false\n', ''));
  expect(setup.addedEnv?.(edited)).toEqual({ CITY: 'Oslo' });
  expect(syntax.write(edited, null).trim()).toBe('');
});

it('leaves what Codex has since written to a table that we added', () => {
  const edited = install('a = 1\n').replace('"statusline" }\n', '"statusline" }\ntheme = "x"\n');
  expect(syntax.write(edited, null)).toBe('a = 1\n\n[tui]\ntheme = "x"\n');
});

it('leaves a line that was picked in Codex after ours, and takes only our server away', () => {
  const edited = install('').replace('server = "statusline-kit"', 'server = "other"');
  expect(valuesOf(syntax.write(edited, null))).toEqual({
    features: { tui_extensions_statusline: true },
    tui: { status_line_provider: { server: 'other', tool: 'statusline' } },
  });
});

it.skipIf(process.platform === 'win32')(
  'gives the server as a command line, and names another provider',
  () => {
    expect(syntax.commandOf(syntax.read(install('')))).toBe(
      `sh '/home/o'"'"'neil/statusline.sh' --host codex --serve`,
    );
    expect(syntax.commandOf(syntax.read(FILES['another provider']))).toBe('MCP server s');
    expect(syntax.commandOf(syntax.read(FILES.tables))).toBeNull();
  },
);

it('says what is wrong with a file that it cannot edit', () => {
  expect(() => syntax.read('a = 1\nb = "open\n')).toThrow(/not valid TOML \(.* on line \d\)/);
  expect(() => syntax.read('tui = 3\n')).toThrow('its "tui" is not a table');
  expect(() => syntax.read('[[features]]\n')).toThrow('its "features" is not a table');
});
