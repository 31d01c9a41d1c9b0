// A segment defined in the config itself: the name and version of the package that Claude is working in.
import { defineConfig, defineSegment, isFields, model } from 'statusline-kit';

const project = defineSegment({
  name: 'project',
  defaults: { showVersion: true },
  load({ files, cwd }) {
    // Because it is read through `files`, an edit shows on the next refresh.
    const manifest = files.json(`${cwd}/package.json`);
    if (!isFields(manifest) || typeof manifest.name !== 'string') return null;
    return { name: manifest.name, version: typeof manifest.version === 'string' ? manifest.version : null };
  },
  render: ({ data, options }) => [
    data.name,
    options.showVersion && data.version && { text: ` v${data.version}`, role: 'muted' },
  ],
});

export default defineConfig({
  lines: [[model(), project()]],
});
