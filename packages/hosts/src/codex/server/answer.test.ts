import { expect, it, vi } from 'vitest';
import { answerReads } from './answer';

const of = (id: string): { thread: { id: string } } => ({ thread: { id } });
const never = (): Promise<string> => new Promise(() => {});

it("answers with the thread's last frame while a draw hangs, and starts no other", async () => {
  const draw = vi.fn(never).mockResolvedValueOnce('first\n');
  const answer = answerReads(draw, 1);
  for (let read = 0; read < 3; read++) expect(await answer(of('a'))).toContain('first');
  expect(await answer(of('b'))).toBe('null');
  expect(draw).toHaveBeenCalledTimes(2);
});

it('keeps a frame that came late for the next read', async () => {
  let finish = (_frame: string): void => {};
  const slow = new Promise<string>((resolve) => {
    finish = resolve;
  });
  const answer = answerReads(vi.fn(never).mockReturnValueOnce(slow), 1);
  expect(await answer(of('a'))).toBe('null');
  finish('late\n');
  expect(await answer(of('a'))).toContain('late');
});

it('outlives a draw that throws', async () => {
  const draw = vi.fn(async () => 'fine\n');
  const answer = answerReads(
    draw.mockImplementationOnce(() => {
      throw new Error('broken');
    }),
  );
  expect(await answer({})).toBe('null');
  expect(await answer({})).toContain('fine');
});
