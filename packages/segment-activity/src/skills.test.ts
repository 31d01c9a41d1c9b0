import { conformance, draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { skills } from './skills';

const session = () =>
  transcript()
    .prompt('<command-message>review</command-message>\n<command-name>/review</command-name>')
    .call('Skill', { skill: 'pdf' })
    .result()
    .call('Skill', { skill: 'commit' })
    .result()
    .call('Skill', { skill: 'pdf' });

conformance(test, skills(), { transcript: session() });

test('names each skill once, latest first, whether Claude or the person began it', async () => {
  expect(await draw(skills(), { transcript: session() })).toMatchObject({
    text: 'skills pdf, commit, review',
    data: { last: 'pdf', count: 4 },
  });
  expect((await draw(skills({ max: 2 }), { transcript: session() })).text).toBe('skills pdf, commit');
});

test('takes no room until one is used', async () => {
  expect((await draw(skills(), { transcript: transcript().prompt().call('Read') })).text).toBe('');
});
