// The commands that no hook runs. The build keeps them in a bundle of their own, loaded on first use.

export { doctorCommand } from './doctor.js';
export { explainCommand } from './explain.js';
export { fixFindings } from './fix.js';
export { graphCommand } from './graph.js';
export { indexCommand } from './index-page.js';
export { initCommand } from './init.js';
export { installHuskyCommand } from './install-husky.js';
export { listCommand } from './list.js';
export { newCommand } from './new.js';
export { preCreateCommand } from './pre-create.js';
export { renumberCommand } from './renumber.js';
export { statusCommand } from './status.js';
export { supersedeCommand } from './supersede.js';
export { trustCommand } from './trust.js';
