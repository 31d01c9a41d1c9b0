/** For the commands that find, trust or change a config. No refresh loads this. */

export {
  addedPackages,
  addedPackagesDir,
  PACKAGE_PREFIX,
  packageDir,
  packagesDir,
  tarballOf,
} from './added-packages';
export { isFactory } from './built-ins';
export { toJsonSchemas } from './check/json-schema';
export { COMMON_OPTIONS, optionSchemas, SETTINGS } from './check/schema';
export { looseName, suggest } from './check/suggest';
export { type Build, buildConfig } from './compile/build';
export { openSources, type Sources, sha256 } from './compile/sources';
export { KIT_MODULES } from './evaluate/runtime';
export { extend } from './extend';
export { invocationFile, type SavedInvocation, savedInvocation, withCommand } from './hints';
export { locales } from './languages';
export { type Dialect, factoryName, isList, printConfig, printKey, printValue, type Value } from './print';
export { isDataFile, parseData } from './read/parse';
export { readConfig, readText, sourceOf } from './read/read';
export {
  configIn,
  configOfFolder,
  configsHiddenBy,
  folderOf,
  homeConfig,
  isHomeConfig,
  nearestConfig,
} from './read/search';
export { resolveConfig } from './resolve';
export { isPermitted, permitsFor } from './trust/permits';
export { grantTrust, revokeTrust, type TrustResult, trustProject } from './trust/trust';
export { readGrants, trustFolder } from './trust/trust-list';
