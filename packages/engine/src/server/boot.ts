/** The engine's entry. Its code is saved after the first frame, when all that one needs has been compiled. */
import { loadBundle } from '../code-cache';
import { serverIn } from '../protocol';
import type * as Server from './main';

const server = loadBundle<typeof Server>(serverIn(__dirname), 'engine');
void server.exports.start?.(server.saveCode);
