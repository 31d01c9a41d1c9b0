/** For the commands that find, trust or change a config. No refresh loads this. */
export {
  addedPackages,
  PACKAGE_PREFIX,
  packageDir,
  packagesDir,
  tarballOf,
} from './added-packages';
export { suggest } from './check/suggest';
export { configsDir } from './compile/record';
export { invocationFile, type SavedInvocation, savedInvocation, withCommand } from './hints';
export {
  configOfFolder,
  configsHiddenBy,
  folderOf,
  homeConfig,
  isHomeConfig,
  nearestConfig,
} from './read/search';
export { resolveConfig } from './resolve';
export { revokeTrust, type TrustResult, trustProject } from './trust/trust';
export { readGrants, trustFolder } from './trust/trust-list';
