// The queries that a `Session` offers. Each takes the `Run` as its first argument. This module is loaded on first use.

export { brief } from './brief.js';
export { branchChanges } from './changes.js';
export { decisionsFor } from './decisions-for.js';
export { governing } from './for-files.js';
export { inspect } from './inspect.js';
export { list, survey, surveyExternals } from './list.js';
export { judgeTopic } from './pre-create.js';
export { search } from './search.js';
export { show } from './show.js';
