import { toListing } from '../../src/engine/ask/listing.js';
import { audit } from '../../src/engine/check/audit.js';
import { Session } from '../../src/engine/read/versions.js';
import { toSettings } from '../../src/repo/config/schema.js';

/** A snapshot is a plain object, so whatever does not concern git is tested without it. */
export function inMemory(files, config = {}) {
  const snapshot = {
    source: 'work tree',
    files: new Map(Object.keys(files).map((path) => [path, ''])),
    opaque: new Set(),
    read: (paths) => paths.map((path) => [path, Buffer.from(files[path])]),
  };
  return {
    snapshot,
    session: new Session({ root: import.meta.dirname, repository: undefined }, toSettings(config, 'config')),
  };
}

export function logsOf(files, config = {}) {
  const { session, snapshot } = inMemory(files, config);
  return session.logsOf(snapshot);
}

export async function listingOf(files, config = {}) {
  return toListing(await logsOf(files, config));
}

export async function verdictsOf(files, config = {}) {
  const { session, snapshot } = inMemory(files, config);
  return (await audit(session, { snapshot, tips: [], upstream: undefined })).verdicts;
}

/** Such as `error stale-status`, sorted. */
export async function findingsOf(files, config = {}) {
  return (await verdictsOf(files, config)).map(({ severity, rule }) => `${severity} ${rule}`).sort();
}
