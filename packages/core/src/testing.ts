export { conformance } from './testing/conformance';
export { type Drawn, type DrawnSegment, draw } from './testing/draw';
export type { Scenario } from './testing/scenario';
export {
  type MessageOptions,
  type ResultOptions,
  type TranscriptBuilder,
  transcript,
} from './testing/transcript';
