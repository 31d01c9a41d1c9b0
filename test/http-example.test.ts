import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { draw } from 'statusline-kit/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { health } from '../examples/http-segment';
import { ROOT, sandbox } from './sandbox';
import { scratch } from './scratch';

const says = (status) => (response) => response.end(JSON.stringify({ status }));
const fails = (response) => response.writeHead(503).end('{ "status": "ok" }');

/** A service on this machine, and a segment that polls it every 10 s of a clock that the test sets. */
async function watch(answer, options = {}) {
  const service = { answer, requests: 0 };
  const server = createServer((_, response) => {
    service.requests++;
    service.answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/health`;
  const segment = health({ url, everyMs: 10_000, ...options });
  const home = scratch();
  const textAt = async (seconds) => (await draw(segment, { home, now: 1.8e12 + seconds * 1000 })).text;
  return { service, url, textAt };
}

test('the service is asked once for each interval', async () => {
  const { service, textAt } = await watch(says('ok'));
  expect([await textAt(0), await textAt(5), service.requests]).toEqual(['service ok', 'service ok', 1]);
  service.answer = says('degraded');
  expect([await textAt(11), service.requests]).toEqual(['service degraded', 2]);
});

test.each([
  ['never answers', () => {}],
  ['stalls halfway', (response) => response.write('{')],
  ['answers with a page', (response) => response.end('<html>')],
  ['fails', fails],
])('a service that %s is unreachable', async (_, answer) => {
  const { textAt } = await watch(answer, { timeoutMs: 100 });
  expect(await textAt(0)).toBe('service unreachable');
});

test('the pause doubles with each failure, and ends with the first success', async () => {
  const { service, textAt } = await watch(fails);
  const askedAt = [];
  for (let seconds = 0; seconds <= 187; seconds += 11) {
    if (seconds === 110) service.answer = says('ok');
    const before = service.requests;
    await textAt(seconds);
    if (service.requests > before) askedAt.push(seconds);
  }
  expect(askedAt).toEqual([0, 22, 66, 154, 165, 176, 187]);
});

test('as a config, it draws without waiting, and then shows the status', async () => {
  const held = [];
  const { service, url } = await watch((response) => held.push(response));
  const box = sandbox();
  const options = { args: ['--config', join(ROOT, 'examples/http-segment.ts')], env: { HEALTH_URL: url } };
  expect((await box.frame(options)).lines).toEqual(['Opus 5.6']);
  service.answer = says('ok');
  for (const response of held) service.answer(response);
  await vi.waitFor(
    async () => expect((await box.frame(options)).lines).toEqual(['Opus 5.6 · service ok']),
    20_000,
  );
});
