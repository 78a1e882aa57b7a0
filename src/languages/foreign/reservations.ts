import type { Passage } from '../../formats/document.js';
import type { PreparedPassage } from '../en/claims/passage.js';
import { splitSentences } from '../en/claims/phrases.js';
import type { Languages } from './languages.js';
import { mayContainForeignVerb } from './quick-tests.js';

/**
 * Marks the passage's claims as partial or uncertain if nearby words in the file's other languages limit them, such as
 * words for "still applies" or "but".
 */
export function withReservations(open: PreparedPassage, languages: Languages): PreparedPassage {
  if (!languages.all().length) return open;
  const { passage, framing } = open;
  const { next, row = [], whole } = passage;
  const textOf = ({ whole: { visible } }: Passage): string => visible.slice(0, 600);
  const isNote = next && (next.lead === passage || next.label === 'scope');
  const notes = [
    isNote ? textOf(next) : '',
    ...row.filter(({ start }) => start > whole.start).map(({ visible }) => visible.slice(0, 300)),
  ];
  const below = next && next.label === undefined && !next.listDepth ? textOf(next) : '';
  const narrowed =
    (whole.text.length < 600 && languages.says('stands', whole.visible)) ||
    notes.some((note) => languages.says('stands', note) || (note.length < 80 && languages.says('partly', note)));
  const doubtful =
    languages.says('stands', below) ||
    [
      splitSentences(open.tokens).length > 1 ? textOf(passage) : '',
      mayContainForeignVerb(below) ? '' : below.slice(0, 20),
      ...notes,
    ].some((text) => languages.says('partly', text) || languages.says('but', text));
  return {
    ...open,
    framing: { ...framing, narrowed: framing.narrowed || narrowed, doubtful: framing.doubtful || doubtful },
  };
}
