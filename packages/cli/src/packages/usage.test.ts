import { expect, test } from 'vitest';
import { usageOf } from './usage';

test.each([
  ['moon-phase', 'moonPhase'],
  ['3d', 'segment3d'],
  ['package', 'packageSegment'],
  ['clock', 'clockSegment'],
  ['pull-request', 'pullRequestSegment'],
])('a segment named %s is imported as %s, which a config is free to use', (name, identifier) => {
  const lines = usageOf('some-package', [{ exportName: 'default', name, apiVersion: 1 }]);
  expect(lines).toContain(`  import ${identifier} from 'some-package';`);
});
