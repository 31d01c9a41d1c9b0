/** For the engine, which keeps the cost ledger for every window, whatever its config draws. */
export { isReal, noteTotal } from './today/reading';
export { SCANNED_KEY } from './today/stored';
