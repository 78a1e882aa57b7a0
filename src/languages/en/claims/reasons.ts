import { anyOf } from '../../../base/patterns.js';
import { shapeOf, type Token } from '../../tokens.js';
import * as cues from './cues.js';
import { leading, skipLeading, trailing } from './phrases.js';
import type { EnglishClause } from './reading.js';
import { openingRecord } from './subject-parts.js';
import * as words from './vocabulary.js';

// Separates a reason from the claim that follows it. In "Polling is not safe, so this ADR supersedes ADR-4", the "not"
// belongs to the reason and does not negate the claim.

const CONSEQUENTLY =
  anyOf(`so, therefore, hence, thus, consequently, accordingly, as a result, for (?:this|that) reason,
  (?:which|that) is why`);
const CONCLUDES = words.endingWith(`${CONSEQUENTLY}(?: ,)?`);
const HAS_CONCLUSION = words.containing(CONSEQUENTLY);
const JOINS = words.endingWith(', and');
const GIVES_REASON = words.startingWith(
  anyOf(`because, since, given, due to, owing to, now that, seeing that, in order to, in (?:the )?light of,
    as(?! (?:far|to|for|regards|long|soon|of|part|an?|in|with|if|though)\\b)`),
);
const OPENING = words.startingWith(`(?!since(?! DATE| [,:]))${words.LEAD_IN}`);
const SUBJECT = words.startingWith(`(?:${words.SELF}|this|REF)`);
const WHEN = words.containing('(?:when|whenever|once|until|before|consider(?:ed|ing)?)');
const SUPPOSED = words.containing(
  `(?:${words.SUPPOSITION}|${words.NEGATION}(?: [a-z]+){0,4} that|argues?|thinks?|believes?)`,
);
/** Matches a "that" which may put the claim inside another statement, as in "It is wrong to conclude that…". */
const EMBEDS = words.containing('that(?! (?:is why|reason))');
/** Matches an extra clause that sets a condition ("once …") or a scope (", for …"). */
const LIMITED =
  /(?:^|, )(?:when|whenever|once|until|before)\b|, (?:for|where|in|on|regarding|with|only|as far)\b(?! (?:this|that) reason)/;

function isStated(reason: readonly Token[]): boolean {
  // Inside a reason, a word such as "when" describes what happens. It does not make the claim conditional.
  const facts = reason.filter(({ symbol }) => !WHEN.test(symbol));
  const isEmbedded = EMBEDS.test(shapeOf(reason)) && !leading(reason, GIVES_REASON);
  return !isEmbedded && !SUPPOSED.test(shapeOf(facts)) && !LIMITED.test(shapeOf(reason));
}

function endsReason(reason: readonly Token[], main: readonly Token[]): boolean {
  return (
    trailing(reason, CONCLUDES) > 0 ||
    (trailing(reason, JOINS) > 0 && HAS_CONCLUSION.test(shapeOf(main))) ||
    (reason.at(-1)?.symbol === ',' && leading(reason, GIVES_REASON) > 0)
  );
}

/** If a reason comes before the clause's subject, moves it out of the clause and treats it as the previous sentence. */
export function withoutReason(clause: EnglishClause): EnglishClause {
  const front = skipLeading(clause.before, OPENING);
  const at = front.findLastIndex(
    (_, index) =>
      index > 1 && leading(front.slice(index), SUBJECT) > 0 && endsReason(front.slice(0, index), front.slice(index)),
  );
  if (at < 0 || clause.host) return clause;
  const [reason, before] = [front.slice(0, at), front.slice(at)];
  // In "In ADR-9 we found polling slow, so we supersede ADR-4", "we" may mean the authors of ADR-9.
  const isRetold = before[0]?.symbol === cues.AUTHORS && openingRecord(reason) !== undefined;
  return isStated(reason) && !isRetold ? { ...clause, before, previous: reason } : clause;
}
