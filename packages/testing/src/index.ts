export { conformance } from './conformance';
export { type Drawn, draw } from './draw';
export type { Scenario } from './scenario';
export { type TranscriptBuilder, transcript } from './transcript';
