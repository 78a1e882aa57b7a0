// The questions that a `Session` answers. Each is a function that takes the run first. The build loads them on first use.

export { brief } from './brief.js';
export { branchChanges } from './changes.js';
export { decisionsFor } from './decisions-for.js';
export { governing } from './for-files.js';
export { inspect } from './inspect.js';
export { list, survey, surveyExternals } from './list.js';
export { judgeTopic } from './pre-create.js';
export { search } from './search.js';
export { show } from './show.js';
