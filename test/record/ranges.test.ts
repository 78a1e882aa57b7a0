import { describe, expect, it } from 'vitest';
import { formatOf } from '../../src/formats/registry.js';
import { readRecordText } from '../../src/record/read.js';
import { textOf } from '../support/ranges.js';
import { STATUS_FORMS } from '../support/status-forms.js';

const TOP = '# 6. Use queues\n\n';
const enforcing = (json) => `${TOP}## Enforcement\n\n\`\`\`json\n${json}\n\`\`\`\n`;

describe.each(['\n', '\r\n'])('with lines that end in %j', (newline) => {
  function textsOf(fact, written, extension = 'md') {
    const text = written.replaceAll('\n', newline);
    const ranges = [readRecordText(text, formatOf(`a.${extension}`))[fact]].flat();
    return ranges.map((range) => textOf(text, range).replaceAll(newline, '\n'));
  }

  it.each(Object.keys(STATUS_FORMS))('the range of a status in a %s is its word', (form) => {
    const words = textsOf('statuses', STATUS_FORMS[form]('Rejected')).map((word) => word.toLowerCase());
    expect(new Set(words)).toEqual(new Set(['rejected']));
  });

  it.each([
    ['statuses', `${TOP}> Replaced by ADR-9.\n`, ['Replaced']],
    ['statuses', `${TOP}Status: 🟢 \n`, ['🟢']],
    ['titleRange', '#   🚀 Use *queues* ##\n', ['🚀 Use *queues*']],
    ['titleRange', '---\ntitle: "Use queues"\n---\n', ['Use queues']],
    ['headingId', '# 🚀 [ADR-0006] Use queues\n', ['ADR-0006']],
    ['dataIds', '---\nid: "0007"\ntitle: "ADR-8: Use queues"\n---\n', ['0007', 'ADR-8']],
    ['category', `${TOP}**Category:** [back-office].\n`, ['back-office']],
    ['claims', `${TOP}## Decision\n\nIt is late. This ADR supersedes\nADR-2. We move.\n`, ['supersedes\nADR-2']],
    ['claims', `---\nsupersedes:\n  - ADR-2\n  - ADR-3\n---\n${TOP}`, ['ADR-2', 'ADR-3']],
    ['claims', `${TOP}This ADR supersedes:\n\n- [Polling](0002-poll.md)\n`, ['[Polling](0002-poll.md)']],
    ['names', `${TOP}See \`python src/a.py --all\` and \`src/b.py:Name\`.\n`, ['src/a.py', 'src/b.py']],
    ['names', `${TOP}Enforced by: \`make lint\`\n`, ['make lint']],
    ['globs', `---\napplies_to: ["src/**", "!src/old/**"]\n---\n${TOP}`, ['src/**', 'src/old/**']],
    ['globs', enforcing('{"forbid_pattern": [{"pattern": "a", "path_glob": "a\\/**, b/**"}]}'), ['a\\/**', 'b/**']],
    ['enforces', enforcing('{"forbid_pattern": [{"pattern": "a(", "message": "No"}]}'), ['"pattern": "a("']],
    ['enforces', enforcing('{"forbid_patterns": ["a"]}'), ['"forbid_patterns"']],
    ['enforces', enforcing('{"forbid_pattern": [oops]}'), ['oops']],
  ])('the %s of %j hold %j', (fact, text, expected) => {
    expect(textsOf(fact, text)).toEqual(expected);
  });

  it.each([
    ['rst', '6. Use queues\n=============\n\n:Status: Accepted\n:Supersedes: ADR-2\n'],
    ['adoc', '= 6. Use queues\n:status: Accepted\n:supersedes: ADR-2\n'],
  ])('a .%s record has the same ranges', (extension, text) => {
    const found = ['titleRange', 'headingId', 'statuses', 'claims'].flatMap((fact) => textsOf(fact, text, extension));
    expect(found).toEqual(['6. Use queues', '6', 'Accepted', expect.stringMatching(/^:supersedes: ADR-2$/i)]);
  });
});
