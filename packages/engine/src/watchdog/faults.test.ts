import { defineSegment } from '@statusline-kit/core';
import { slotsOf } from '@statusline-kit/core/internal';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { faultsInForce, ownerOf, restrict } from './faults';

const MINUTE_MS = 60_000;
const blocked = (owner, minute) => ({ owner, kind: 'blocked', at: minute * MINUTE_MS });

test('a first fault is forgotten after ten minutes, and a prompt repeat never', () => {
  const owners = (faults, minute) => faultsInForce(faults, minute * MINUTE_MS).map(({ owner }) => owner);
  expect([owners([blocked(1, 0)], 9), owners([blocked(1, 0)], 11)]).toEqual([[1], []]);
  expect(owners([blocked(1, 0), blocked(1, 11), blocked(2, 11)], 600)).toEqual([1]);
});

test('a load that blocked runs apart where a later frame can show it, and any other fault is an error', async () => {
  const rows = slotsOf({
    lines: [['a', 'b'].map((name) => defineSegment({ name, load: () => name, render: () => name })())],
  });
  const [a, b] = rows[0];
  const restricted = (phase, loadApart) =>
    restrict(rows, {
      faults: [{ ...blocked(ownerOf(a.id, phase), 0), at: Date.now() }],
      state: scratch(),
      loadApart,
    });

  const apart = restricted('load', () => () => 'from afar');
  expect([apart.rows[0][0].load(), apart.rows[0][1], apart.apart]).toEqual(['from afar', b, [a.id]]);
  expect(apart.notices).toEqual([{ cause: 'a blocks, so it loads apart', command: 'statusline doctor' }]);
  await expect(restricted('load', null).rows[0][0].load()).rejects.toThrow('a blocks in load');
  await expect(restricted('render', () => () => '').rows[0][0].load()).rejects.toThrow('a blocks in render');
});
