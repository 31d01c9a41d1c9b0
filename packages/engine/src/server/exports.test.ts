import { expect, test } from 'vitest';
import { parseExports } from './exports';

test.each([
  ['dash', `export A='it'"'"'s'\nexport B='two\nexport C=lines'\nexport D=''\nexport UNSET\n`],
  ['bash 3.2', `export A="it's"\nexport B="two\nexport C=lines"\nexport D=""\nexport UNSET\n`],
  [
    'bash 5',
    `declare -x A="it's"\ndeclare -x B=$'two\\nexport C=lines'\ndeclare -x D=""\ndeclare -x UNSET\n`,
  ],
  ['zsh', `export A=it\\'s\nexport B=$'two\\nexport C=lines'\nexport D=''\n`],
])('reads the environment as %s lists it', (_, text) => {
  expect(parseExports(text)).toEqual({ A: "it's", B: 'two\nexport C=lines', D: '' });
});

test("reads bash's escapes", () => {
  expect(parseExports(`export A="\\$a \\"b\\" \\\\ \\c"\nexport B=$'\\303\\251\\E\\''\n`)).toEqual({
    A: '$a "b" \\ \\c',
    B: "é\x1b'",
  });
});
