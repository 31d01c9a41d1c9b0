import fc from 'fast-check';
import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { eta } from '../eta';
import { isSaid, nextFinishing } from './finishing';

function play(chances) {
  let finishing = null;
  return chances.map((soon, second) => {
    finishing = nextFinishing(finishing, { soon, now: second * 1000, seenAt: (second - 1) * 1000 });
    return isSaid(finishing);
  });
}

function working() {
  const session = transcript().prompt('Fix the date parser, then commit and push');
  for (const tool of ['Read', 'Edit', 'Edit'])
    session.wait(15_000).call(tool, { file_path: '/app/dates.ts' }).result();
  return session;
}

function pushed(session = working()) {
  session.call('Bash', { command: 'npm test' }).wait(9000).result();
  session.wait(3000).text('All tests pass. Let me commit and push.', { stopReason: 'tool_use' });
  session.call('Bash', { command: 'git commit -am "Parse dates" && git push' });
  return session.wait(2000).result().wait(2000);
}

const look = async (session, more = {}) => (await draw(eta(), { transcript: session, ...more })).data;

test('a chance that leaps for a moment says nothing', () => {
  expect(play([0.2, 0.9, 0.9, 0.2, 0.9, 0.2])).not.toContain(true);
});

test('once it is said, a chance that wavers around the threshold does not take it back', () => {
  const wavering = Array.from({ length: 120 }, (_, second) => (second % 2 ? 0.5 : 0.7));
  expect(play([0.7, 0.7, 0.7, ...wavering]).slice(3)).not.toContain(false);
});

test('whatever the chances, each answer stays for 15 s', () => {
  const chances = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(chances, (each) => {
      const said = play(each);
      const changes = said.flatMap((isOn, second) => (isOn === (said[second - 1] ?? false) ? [] : second));
      expect(changes.slice(1).filter((second, index) => second - changes[index] < 15)).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a turn that has pushed what it was asked to is finishing, with its bar near the end', async () => {
  expect((await look(working())).finishing).toBe(false);
  const data = await look(pushed());
  expect(data).toMatchObject({ finishing: true, job: { progress: data.progress } });
  expect(data.progress).toBeGreaterThanOrEqual(0.9);
  expect(data.progress).toBeLessThan(1);
});

test('it is not finishing while it waits for the person, nor once it is done', async () => {
  const home = scratch();
  const session = pushed();
  const { progress } = await look(session, { home });
  const hostStatus = { state: 'waiting', since: session.now };
  expect(await look(session, { home, hostStatus })).toMatchObject({
    waiting: true,
    finishing: false,
    progress,
  });
  expect(await look(session.text().end())).toMatchObject({ progress: 1, finishing: false });
});

test('when the work goes on after all, the word is taken back and the bar returns', async () => {
  const home = scratch();
  const session = pushed();
  await look(session, { home });
  session.text('The push failed. Let me investigate the error first.', { stopReason: 'tool_use' });
  session.call('Agent');
  expect((await look(session.wait(2000), { home })).finishing).toBe(true);
  const data = await look(session.wait(20_000), { home });
  expect(data.finishing).toBe(false);
  expect(data.progress).toBeLessThan(0.8);
});

test('a worker in the background, or the next prompt, takes it back at once', async () => {
  const launch = (session) => session.call('Agent').result({ backgroundId: 'a' });
  for (const goOn of [launch, (session) => session.text().end().prompt('Implement the importer')]) {
    const home = scratch();
    const session = pushed();
    await look(session, { home });
    expect((await look(goOn(session).wait(1000), { home })).finishing).toBe(false);
  }
});
