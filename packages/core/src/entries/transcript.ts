/** For commands that read a whole transcript outside a refresh. */
export { eventsOf } from '../transcript/events';
export { scanTranscript } from '../transcript/scan';
export { scanUnknownShapes } from '../transcript/shapes';
