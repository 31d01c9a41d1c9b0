export { eta, eta as default } from './eta';
export type { EtaOptions } from './options';
