import { expect, it } from 'vitest';
import { scratch } from '../../../../../test/scratch';
import type { CodexWindow } from './processes';
import { followWindow } from './window';

/** Two processes that are sure to be running stand in for windows. */
const [LEFT, RIGHT] = [process.pid, process.ppid];

function desk(left: Partial<CodexWindow> = {}, right: Partial<CodexWindow> = {}) {
  const claims = scratch();
  const usual = { isParent: false, typedAt: 0, cwd: '/project', env: {} };
  const windows: [CodexWindow, CodexWindow] = [
    { ...usual, pid: LEFT, ...left },
    { ...usual, pid: RIGHT, ...right },
  ];
  const start = Date.now();
  /** A thread's server. Call it with the second of a read. */
  function server(id: string): (second: number, isWorking?: boolean) => number | undefined {
    const follow = followWindow({ claims, id, windows: () => windows });
    return (second, isWorking = false) =>
      follow({ cwd: '/project', isWorking, now: start + second * 1000 })?.pid;
  }
  return { windows, server, start };
}

it('takes the Codex that started it, else the one last typed in, else the one in its folder', () => {
  expect(desk({ isParent: true }, { typedAt: 60_000 }).server('a')(0)).toBe(LEFT);
  expect(desk({}, { typedAt: 60_000, cwd: '/other' }).server('a')(0)).toBe(RIGHT);
  expect(desk({ cwd: '/other' }).server('a')(0)).toBe(RIGHT);
});

it('gives two windows that open at once a thread each', () => {
  const { server } = desk();
  expect([server('a')(0), server('b')(0)]).toEqual([LEFT, RIGHT]);
});

it('moves on from a window that turns out to show another thread, which stays', () => {
  const { server } = desk({ typedAt: 60_000 });
  const [old, fresh] = [server('a'), server('b')];
  for (let second = 0; second < 10; second++) old(second);
  expect([fresh(9.5), old(10), fresh(10.5), old(11), fresh(11.5)]).toEqual([LEFT, LEFT, RIGHT, LEFT, RIGHT]);
});

it('hands a window to a new thread, and follows the old one to where it is resumed', () => {
  const { server, windows } = desk({ typedAt: 60_000 });
  const [old, fresh] = [server('a'), server('b')];
  expect([old(0), fresh(1), fresh(2)]).toEqual([LEFT, LEFT, LEFT]);
  windows[1].typedAt = 120_000;
  expect(old(30)).toBe(RIGHT);
});

it('swaps two threads back when the first prompt of one comes from the other’s window', () => {
  const { server, windows, start } = desk();
  const [a, b] = [server('a'), server('b')];
  for (let second = 0; second < 20; second++) expect([a(second), b(second)]).toEqual([LEFT, RIGHT]);
  windows[1].typedAt = start + 20_000;
  expect([a(20, true), b(20), a(21, true), b(21)]).toEqual([RIGHT, LEFT, RIGHT, LEFT]);
});

it('keeps its window through a sleep of the machine', () => {
  const { server, windows } = desk({ typedAt: 60_000 });
  const thread = server('a');
  thread(0);
  windows[1].typedAt = 120_000;
  expect(thread(3600)).toBe(LEFT);
});
