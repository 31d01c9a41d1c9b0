import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventsOfLine } from '@statusline-kit/hosts';
import fc from 'fast-check';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { eventsOf } from '../../../hosts/src/claude/transcript/events';
import { session } from '../transcript/fixtures/session';
import { recording, sessionOf, stateOf } from './fixtures/replay';
import { sessionReducer } from './fold';
import { sessionAt } from './verdict';

const LAUNCHES = {
  Agent: (id) => ({ status: 'async_launched', agentId: id }),
  Workflow: (id) => ({ status: 'async_launched', taskId: id }),
  Skill: (id) => ({ status: 'forked', background: true, agentId: id }),
  Monitor: (id) => ({ taskId: id, timeoutMs: 0, persistent: true }),
  Bash: (id) => ({ backgroundTaskId: id }),
};
const OUTCOMES = { completed: 'done', failed: 'failed', killed: 'stopped' };

const call = fc.record({
  tool: fc.constantFrom('Read', 'TaskCreate', 'TaskUpdate', ...Object.keys(LAUNCHES)),
  fails: fc.nat(4).map((n) => n === 0),
  // Where its call and its result fall among the message's records.
  places: fc.tuple(fc.nat(20), fc.nat(20)),
});
const message = fc.record({ calls: fc.array(call, { minLength: 1, maxLength: 4 }), compactsAt: fc.nat(40) });
const end = fc.record({
  job: fc.nat(),
  status: fc.constantFrom(...Object.keys(OUTCOMES)),
  isQueued: fc.boolean(),
});
const moves = fc.array(
  fc.oneof(
    { arbitrary: message, weight: 4 },
    { arbitrary: end, weight: 2 },
    fc.constantFrom('prompt', 'interrupt'),
  ),
  { maxLength: 14 },
);

/** Writes a session, keeps the truth beside it, and calls `check` after each record. */
function play(script, check = () => {}) {
  const builder = transcript().prompt();
  const truth = { answered: new Set(), jobs: new Map(), tasks: new Map([['0', 'pending']]) };
  // A task that stays open, so that the list is never cleared.
  builder.call('TaskCreate').result({ text: 'Task #0 created successfully: 계획' });
  let serial = 0;

  function recordsOf({ tool, fails, places }, messageId, task) {
    const id = `id${++serial}`;
    const input = tool === 'TaskUpdate' ? { taskId: task ?? 'none', status: 'completed' } : {};
    const details = tool === 'TaskCreate' ? { task: { id, subject: id } } : LAUNCHES[tool]?.(`job-${id}`);
    function answer() {
      builder.result({ id, failed: fails, details });
      truth.answered.add(id);
      if (fails) return;
      if (tool in LAUNCHES) truth.jobs.set(`job-${id}`, 'running');
      if (tool === 'TaskCreate') truth.tasks.set(id, 'pending');
      if (tool === 'TaskUpdate' && task) truth.tasks.set(task, 'completed');
    }
    return [
      { place: places[0], write: () => builder.call(tool, input, { id, messageId }) },
      { place: places[1], write: answer },
    ];
  }

  function writeMessage({ calls, compactsAt }) {
    const [messageId, task] = [`m${serial}`, [...truth.tasks.keys()].slice(1).at(-1)];
    const records = calls.flatMap((each) => recordsOf(each, messageId, task));
    if (compactsAt <= 20) records.push({ place: compactsAt, write: () => builder.compact({ auto: true }) });
    for (const { write } of records.sort((a, b) => a.place - b.place)) {
      write();
      check(builder, truth, false);
    }
  }

  function writeEnd({ job, status, isQueued }) {
    const running = [...truth.jobs].filter(([, state]) => state === 'running');
    const [id] = running[job % running.length] ?? [];
    if (!id) return;
    const content = `<task-notification><task-id>${id}</task-id><status>${status}</status></task-notification>`;
    if (isQueued) builder.record({ type: 'queue-operation', operation: 'enqueue', content });
    else builder.text().end().notify(id, status);
    truth.jobs.set(id, OUTCOMES[status]);
  }

  for (const move of script) {
    builder.wait(1000);
    if (move === 'prompt') builder.text().end().prompt();
    else if (move === 'interrupt') builder.interrupt().prompt();
    else if (move.calls) writeMessage(move);
    else writeEnd(move);
    check(builder, truth, true);
  }
  return builder;
}

test('nothing runs after evidence that it ended, and nothing that was launched is lost', () => {
  function check(builder, truth, isSettled) {
    const { turn, tools, jobs, tasks } = sessionOf(builder);
    expect(turn.state).toBe('running');
    expect(tools.running.filter(({ id }) => truth.answered.has(id))).toEqual([]);
    const background = new Map(
      jobs.filter((job) => job.backgroundId).map((job) => [job.backgroundId, job.state]),
    );
    for (const [id, state] of truth.jobs) {
      if (state === 'running' || background.has(id)) expect(background.get(id)).toBe(state);
    }
    if (!isSettled) return;
    expect(tools.running).toEqual([]);
    expect(jobs.filter((job) => job.state === 'running' && !truth.jobs.has(job.backgroundId))).toEqual([]);
    expect(tasks.map(({ id, status }) => [id, status])).toEqual([...truth.tasks]);
  }
  fc.assert(
    fc.property(moves, (script) => void play(script, check)),
    { seed: 11, numRuns: 60 },
  );
});

test('a file that is cut into refreshes and restarts anywhere gives the session of one full read', async () => {
  await fc.assert(
    fc.asyncProperty(moves, fc.array(fc.nat(), { maxLength: 6 }), async (script, cuts) => {
      const builder = play(script);
      const bytes = Buffer.from(String(builder));
      const { append, refresh, save, restart } = session();
      let [written, seen] = [0, null];
      for (const cut of [...cuts.map((n) => n % bytes.length).sort((a, b) => a - b), bytes.length]) {
        append(bytes.subarray(written, cut));
        written = cut;
        save();
        if (cut % 2 === 0) restart();
        seen = await refresh({ now: builder.now }).session();
      }
      expect(seen).toEqual({ state: sessionOf(builder), partial: false });
    }),
    { seed: 12, numRuns: 30 },
  );
});

test.each(['team', 'forked-skills', 'monitors', 'refused-tasks', 'workflow'])(
  'after each record of the recording "%s", a restart gives the same session from a saved state that has none of its texts',
  async (name) => {
    const { append, refresh, save, restart, savedFolder } = session();
    for (const line of recording(name)) {
      append(`${line}\n`);
      const live = await refresh().session();
      save();
      restart();
      // With no allowance, nothing but the saved state can give a whole answer.
      expect(await refresh({ allowanceBytes: 0 }).session()).toEqual(live);
      const { tools, jobs, tasks } = live.state;
      const texts = [
        ...tools.running.map(({ target }) => target),
        ...jobs.map(({ description }) => description),
        ...tasks.flatMap(({ text, activeText }) => [text, activeText]),
      ];
      const saved = readdirSync(savedFolder).map((file) => readFileSync(join(savedFolder, file), 'utf8'));
      expect(texts.filter((text) => text && saved.join().includes(text))).toEqual([]);
    }
  },
);

test('a step changes nothing that it is given, and its state survives JSON', () => {
  const freeze = (value) => {
    if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
      Object.values(Object.freeze(value)).forEach(freeze);
    }
    return value;
  };
  fc.assert(
    fc.property(moves, (script) => {
      const text = String(play(script));
      const viaJson = (state, event) =>
        JSON.parse(JSON.stringify(sessionReducer.step(freeze(state), freeze(event))));
      expect(text.split('\n').flatMap(eventsOfLine).reduce(viaJson, sessionReducer.initial())).toEqual(
        stateOf(text),
      );
    }),
    { seed: 13, numRuns: 20 },
  );
});

test('a recorded session with any of its values replaced still gives a session', () => {
  const lines = ['team', 'forked-skills', 'monitors', 'refused-tasks', 'workflow'].flatMap(recording);
  const damage = fc.record({ every: fc.integer({ min: 3, max: 40 }), junk: fc.jsonValue({ maxDepth: 1 }) });
  fc.assert(
    fc.property(damage, ({ every, junk }) => {
      let seen = 0;
      const damaged = (key, value) => (key !== '' && ++seen % every === 0 ? junk : value);
      const events = lines.flatMap((line) => eventsOf(JSON.parse(line, damaged)));
      const { jobs, tasks } = sessionAt(events.reduce(sessionReducer.step, sessionReducer.initial()), 0);
      for (const job of jobs)
        expect(['running', 'done', 'failed', 'stopped', 'unknown']).toContain(job.state);
      for (const task of tasks) expect(task.text).toBeTypeOf('string');
    }),
    { seed: 14, numRuns: 50 },
  );
});
