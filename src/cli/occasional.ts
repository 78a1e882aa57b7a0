// The commands that no commit or push hook needs. The build puts them in a separate bundle, which loads on first use.

export { doctorCommand } from './doctor.js';
export {
  amendCommand,
  indexCommand,
  newCommand,
  renumberCommand,
  runFix,
  statusCommand,
  supersedeCommand,
} from './editing.js';
export { explainCommand } from './explain.js';
export { fetchCommand } from './fetch.js';
export { initCommand } from './init.js';
export { installHuskyCommand } from './install-husky.js';
export { installLauncherCommand, renewLauncherFromHook } from './install-launcher.js';
export { policyCommand } from './policy.js';
export { receiveCommand } from './receive.js';
export { trustCommand } from './trust.js';
