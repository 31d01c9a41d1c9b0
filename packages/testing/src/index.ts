export { conformance } from './conformance';
export { type Drawn, type DrawnSegment, draw } from './draw';
export type { Scenario } from './scenario';
export { type MessageOptions, type ResultOptions, type TranscriptBuilder, transcript } from './transcript';
