import { expect, test } from 'vitest';
import { machine } from '../fixtures/machine';

const resolve = (extension, text) => machine({ [`home/statusline.config.${extension}`]: text }).resolve();

test.each([
  ['yaml', 'lines: [eta]\ntheme:\n  accent: #ff0000\n', /line 3: .*starts a comment.*'#ff0000'/],
  ['yaml', 'lines:\r\n  - { use: eta, display: { style: { color: #f00 } } }\r\n', /line 2: .*'#f00'/],
  ['yaml', 'theme:\n  series:\n    - #ff0000 # red\n', /line 3: .*'#ff0000'/],
  ['yaml', 'lines:\n\u00a0\u00a0- [eta]\n', /line 2: .*no-break/],
  ['yaml', 'lines: [eta]\ntheme:\u00a0nord\n', /line 2: .*no-break/],
  ['yaml', 'lines: [eta]\ntheme: nord\nlines: [git]\n', /line 3: "lines" is given twice/],
  ['json', '{\n  “lines”: [“eta”]\n}', /line 2: has curly quotes/],
  ['json', '{\n  "lines": [“eta”]\n}', /line 2: has curly quotes/],
  ['json', '{\n\u00a0\u00a0"lines": ["eta"]\n}', /line 2: .*no-break/],
  ['json', '{\n  "lines": ["eta"],\n  "lines": ["git"]\n}', /line 3: "lines" is given twice/],
  ['json', '```json\n{}\n```', /line 1: is a Markdown code fence/],
  ['ts', 'export default {\n  lines: [],\n  lines: [],\n};', /line 3: "lines" is given twice/],
])('%s: %j is reported with its cause and line', async (extension, text, cause) => {
  expect((await resolve(extension, text)).problems).toEqual([expect.stringMatching(cause)]);
});

test.each([
  ['yaml', "theme: {\n  accent: '#fff', #88c0d0\n}\nlines: #add\n  - eta\n"],
  ['yaml', 'lines: [{ use: text, text: "a:\u00a0#fff, “b”" }, null]'],
  ['json', '{ "lines": [{ "use": "text", "text": "“a”\u00a0" }, { "use": "eta" }] }'],
])('%s: %j only looks like a slip', async (extension, text) => {
  expect((await resolve(extension, text)).problems).toEqual([]);
});
