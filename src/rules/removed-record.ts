import { pastedPath } from '../base/pasted-path.js';
import { plural } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { idOf } from '../log/ids.js';
import { causes, locatedAt } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';

export const removedRecord = ruleWithNeeds({
  summary: 'The change deletes a record that is still cited',
  severity: 'error',
  needs: ['removed'],
  check: ({ removed }) =>
    removed.flatMap(({ record, citations, revision }) => {
      const [first, ...others] = citations;
      if (!first) return [];
      const restore = `git checkout ${pastedPath(revision)} -- ${pastedPath(record.path)}`;
      const retire = action('status', pastedPath(record.path), 'deprecated');
      return {
        ...locatedAt(first),
        message: `${idOf(record)} is deleted, but ${first.doubt ? 'may still be' : 'is still'} cited in ${plural(citations.length, 'place')}`,
        restsOn: { records: [record], guess: first.doubt },
        help: isRetired(record.status)
          ? `run \`${restore}\`, since a ${record.status} record stays in the log, or remove the citations`
          : remedy`run \`${restore}\` and retire it with ${retire}, or remove the citations`,
        related: [{ path: record.path, message: `${record.title} (deleted)` }, ...others],
        subjects: [record.path],
        causes: citations.flatMap(({ path }) => [
          causes.citation(path, record.number ?? record.path),
          causes.citation(path, record.path),
        ]),
      };
    }),
});
