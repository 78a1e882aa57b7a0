const TITLE = '# Poll for new mail';
const BODY = '## Context\n\nMail is late.\n\n## Decision\n\nWe poll.\n';
const header = (lines) => `${TITLE}\n\n${lines}\n\n${BODY}`;
const matter = (lines, fence = '---') => `${fence}\n${lines}\n${fence}\n\n${TITLE}\n\n${BODY}`;

/** Every way to state a status. Each is tested for reading and for editing. */
export const STATUS_FORMS = {
  section: (word) => header(`## Status\n\n${word}`),
  'late section': (word) => `${TITLE}\n\n${BODY}\n## Status\n\n${word}`,
  'underlined section': (word) => header(`Status\n------\n\n${word}.`),
  'quoted section': (word) => header(`## Status\n\n> ${word}`),
  callout: (word) => header(`## Status\n\n> [!NOTE]\n> ${word}`),
  link: (word) => header(`## Status\n\n[${word}](https://code.invalid/pull/7)`),
  'section with an emoji': (word) => header(`## Status\n\n🔵 ${word}`),
  'section with a note': (word) => header(`## Status\n\n**${word}** (after the March review)`),
  'section with an id': (word) => header(`## Status {#status}\n\n${word}`),
  history: (word) => header(`## Status\n\n- 2024-01-05: Draft\n- 2024-02-01: ${word}`),
  'struck history': (word) => header(`## Status\n\n~~Withdrawn~~ ${word}`),
  heading: (word) => header(`## Status: ${word}`),
  field: (word) => header(`Status: ${word}\nDate: 2024-02-01`),
  'bold field': (word) => header(`**Status:** ${word}  \n**Date:** 2024-02-01`),
  'bold field, colon outside': (word) => header(`**Status**: ${word.toUpperCase()}`),
  'field all in bold': (word) => header(`**Status: ${word}**`),
  'field with a dash': (word) => header(`Status - ${word}`),
  'field after a divider': (word) => header(`2024-02-01 · Status: ${word}`),
  'section with a date': (word) => header(`## Status and date\n\n${word}, 2024-02-01`),
  'label on the line above': (word) => header(`Status\n${word}`),
  'code in a field': (word) => header(`Status: \`${word.toLowerCase()}\``),
  bullet: (word) => header(`* Status: ${word.toLowerCase()}\n* Deciders: the mail team`),
  'bold bullet': (word) => header(`- **Date:** 2024-02-01\n- **Status:** ${word}`),
  'one line of fields': (word) => header(`Date: 2024-02-01 Status: ${word} Deciders: the mail team`),
  'label above its value': (word) => header(`**Status**\n\n${word}`),
  'table row': (word) => header(`| | |\n|---|---|\n| Status | ${word} |\n| Date | 2024-02-01 |`),
  'table column': (word) => header(`| Date | Status | Owner |\n|---|---|---|\n| 2024-02-01 | ${word} | mail |`),
  'front matter': (word) => matter(`# optional\nstatus: ${word.toLowerCase()} # keep this\ndate: 2024-02-01`),
  'quoted front matter': (word) => matter(`status: "${word}"`),
  'single-quoted front matter': (word) => matter(`status: '${word}'`),
  'front matter with braces': (word) => matter(`status: { ${word.toLowerCase()} }`),
  'invalid front matter': (word) => matter(`title: Mail: when to poll\nby: @mail\nstatus: ${word}`),
  'TOML front matter': (word) => matter(`status = "${word}"`, '+++'),
  'front matter and a section': (word) => `---\nstatus: ${word}\n---\n\n${header(`## Status\n\n${word}`)}`,
};
