import { jsonSyntax } from '../../settings/json';

export const syntax = /* @__PURE__ */ jsonSyntax(['statusLine'], { isLenient: false });
