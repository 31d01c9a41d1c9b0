export { conformance } from './testing/conformance';
export { type Drawn, draw } from './testing/draw';
export type { Scenario } from './testing/scenario';
export { type TranscriptBuilder, transcript } from './testing/transcript';
