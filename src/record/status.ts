import type { StatusForm } from './adr.js';
import type { PassageClaims } from './claims/passage.js';
import { type Document, type Passage, type Section, STATUS_BADGE } from './document.js';
import { sliceInline } from './markdown/inline.js';
import { isClassicSection } from './sections.js';
import { currentEntry, listsChoices, readEntries, type StatusEntry } from './status-value.js';
import { statusPhraseAt } from './status-words.js';
import { shapeOf, type Token, tokenize } from './tokens.js';

/** One place where a record states its status: a field, or a section with all of its passages. */
export interface StatusPlace {
  form: StatusForm;
  passages: Passage[];
  section?: Section;
}

export interface PlacedEntry extends StatusEntry {
  passage: Passage;
}

export interface StatusReading extends StatusPlace {
  entries: PlacedEntry[];
  /** Absent when the place is empty or still holds its template's choices. */
  current: PlacedEntry | undefined;
  unfilled: Passage | undefined;
}

const STATUS_LABEL = /^(?:(?:adr|decision|current|document) )?status$|^state$/;
const SPEAKS_OF_RECORD = /^(?:summary|overview|details|info|information|about|date|abstract)\b/;

function formOf(passage: Passage): StatusForm {
  if (passage.kind === 'front-matter' || passage.kind === 'heading') return passage.kind;
  return passage.kind === 'cell' ? 'table' : 'field';
}

/** Whether a field here describes the record, rather than an option or a work item inside it. */
export function isRecordField(passage: Passage, { sections }: Document): boolean {
  const { section } = passage;
  if (passage.listDepth > 1 || (passage.lead?.listDepth ?? 0) > 0) return false;
  if (!section.name || section.name === 'status' || /^(?:meta|metadata|header|document control)\b/.test(section.name))
    return true;
  if (passage.kind === 'heading') return !section.parent;
  const isOpening =
    section === sections[0] &&
    section.zone === 'body' &&
    !isClassicSection(section.name) &&
    !/approv|review|sign/.test(section.name);
  return isOpening || (SPEAKS_OF_RECORD.test(section.name) && !section.parent);
}

function fieldPlace(passage: Passage, next: Passage | undefined): StatusPlace {
  // The value may stand below its label, as a paragraph or a list.
  const isEmpty = !/[\p{L}\ue000\ue001]/u.test(passage.value.visible);
  const continues =
    isEmpty &&
    next?.kind === 'paragraph' &&
    next.label === undefined &&
    next.section === passage.section &&
    passage.kind !== 'front-matter';
  return { form: formOf(passage), passages: continues ? [next] : [passage] };
}

function isOwnStatusSection(section: Section, { sections }: Document): boolean {
  const { parent } = section;
  if (!parent) return true;
  // Sloppy levels nest the one Status heading under a neighbour. Several are statuses of the things they sit under.
  const isOnlyOne = sections.filter((other) => other.name === 'status').length === 1;
  return (
    isOnlyOne &&
    !parent.parent &&
    parent.zone !== 'options' &&
    !/^(?:amendment|update|addendum|appendix|phase|implementation|migration)/.test(parent.name)
  );
}

/** In "Status: Accepted Rollout status: Pending" on one line, the second is not the record's. */
function isRunOnSecond({ kind, whole }: Passage, places: readonly StatusPlace[], { source }: Document): boolean {
  return (
    kind === 'paragraph' &&
    places.length > 0 &&
    /\p{L} $/u.test(source.text.slice(Math.max(0, whole.start - 2), whole.start))
  );
}

export function findStatusPlaces(document: Document): StatusPlace[] {
  const places: StatusPlace[] = [];
  const strays: StatusPlace[] = [];
  const statusSection = document.sections
    .slice(0, 200)
    .find((section) => section.name === 'status' && isOwnStatusSection(section, document));
  const history = document.passages.filter(
    ({ section, kind }) => section.name === 'status history' && kind !== 'heading',
  );
  const { passages } = document;
  let open: StatusPlace | undefined;
  passages.forEach((passage, index) => {
    const { section, label, kind } = passage;
    const isOwnSection =
      section.name === 'status' &&
      statusSection &&
      section.level === statusSection.level &&
      section.parent === statusSection.parent;
    if (isOwnSection && kind === 'heading') {
      open = { form: 'section', passages: [], section };
      places.push(open);
    } else if (
      isOwnSection ||
      (open && section.parent === open.section && kind === 'heading' && !open.passages.length)
    ) {
      open?.passages.push(passage);
    } else if (label !== undefined && STATUS_LABEL.test(label) && !isRunOnSecond(passage, places, document)) {
      const previous = places.at(-1);
      // The items of a list in front matter are one history.
      if (
        kind === 'front-matter' &&
        previous?.passages.at(-1) === passage.previous &&
        passage.previous?.label === label
      )
        previous?.passages.push(passage);
      else if (isRecordField(passage, document)) places.push(fieldPlace(passage, passages[index + 1]));
      else strays.push(fieldPlace(passage, passages[index + 1]));
    }
  });
  if (places.length) return places;
  if (history[0]) return [{ form: 'section', passages: history, section: history[0].section }];
  const badge = passages.find(
    ({ section, whole }) => !section.name && !whole.visible.trim() && STATUS_BADGE.test(whole.text),
  );
  if (badge) return [{ form: 'field', passages: [badge] }];
  const [stray] = strays;
  const home = stray?.passages[0];
  const isFooterOrDecision =
    home &&
    !home.section.parent &&
    home.section.zone !== 'options' &&
    home.listDepth <= 1 &&
    !/^(?:related|links|references|see also)/.test(home.section.name) &&
    (home.section.zone === 'head' ||
      (home.section.name === 'decision' && !home.previous) ||
      passages.slice(-4).includes(home));
  return stray && strays.length === 1 && isFooterOrDecision ? [stray] : [];
}

/** In a list of check boxes only the ticked one counts. */
function valueTokens(passage: Passage): Token[] {
  const isOwnLabel = passage.label === undefined || STATUS_LABEL.test(passage.label);
  const inline = sliceInline(isOwnLabel ? passage.value : passage.whole, 0, 2000);
  const badge = STATUS_BADGE.exec(inline.text) ?? /^!\[(?:status:? )?([a-z]+)\]/di.exec(inline.text);
  const [from, to] = badge?.indices?.[1] ?? [];
  if (from !== undefined && !inline.visible.trim() && statusPhraseAt([inline.text.slice(from, to).toLowerCase()]))
    return tokenize(sliceInline({ ...inline, visible: inline.text }, from, to));
  const ticked = /\[x\]([^[]*)/i.exec(inline.visible);
  if (ticked) return tokenize(sliceInline(inline, ticked.index + 3, ticked.index + ticked[0].length));
  return /^\s*\[ \]/.test(inline.visible) ? [] : tokenize(inline);
}

export function readStatusPlace(
  place: StatusPlace,
  claimsOf: (passage: Passage) => PassageClaims | undefined,
): StatusReading {
  const entries: PlacedEntry[] = [];
  let unfilled: Passage | undefined;
  let unknown: PlacedEntry | undefined;
  for (const passage of place.passages.slice(0, 200)) {
    const tokens = valueTokens(passage);
    if (listsChoices(tokens)) {
      unfilled ??= passage;
      continue;
    }
    const isOwnValue = passage.label === undefined || STATUS_LABEL.test(passage.label);
    const isFirst = !entries.length && !unknown && (isOwnValue || /REF|ISSUE|LINK|DATE/.test(shapeOf(tokens)));
    const found = readEntries(tokens, isFirst, (offset) => {
      const retirements = claimsOf(passage)?.retirements;
      return retirements?.get(offset) ?? retirements?.get(passage.whole.start);
    });
    entries.push(...found.map((entry) => ({ ...entry, passage })));
    const [first] = tokens;
    const isGuidance =
      tokens.length > 12 &&
      (passage.quoted || /\b(?:may be|one of|such as|what is the status)\b/.test(shapeOf(tokens)));
    const isRelation = /^(?:super[sc]edes|amends|extends|see|n\/a|none|status|[.—|])$/.test(first?.symbol ?? '');
    if (first && isOwnValue && !isGuidance && !isRelation && (passage.kind !== 'cell') === (place.form !== 'table')) {
      const word =
        tokens.findLast(
          (_, index) => index < 3 && tokens.slice(0, index + 1).every(({ symbol }) => /^\p{Ll}|\p{Lo}/u.test(symbol)),
        ) ?? first;
      unknown ??= { kind: 'other', start: first.start, end: word.end, bare: tokens.at(-1) === word, passage };
    }
  }
  const statesEveryChoice =
    entries.length >= 3 &&
    new Set(entries.map((entry) => entry.kind)).size >= 4 &&
    entries.every((entry) => !entry.date);
  if (statesEveryChoice) return { ...place, entries: [], current: undefined, unfilled: place.passages[0] };
  return { ...place, entries, current: currentEntry(entries) ?? (unfilled ? undefined : unknown), unfilled };
}

/** With no status field, a notice at the top may still retire the record. */
export function readBanner(
  document: Document,
  claimsOf: (passage: Passage) => PassageClaims | undefined,
): StatusReading | undefined {
  for (const passage of document.passages.slice(0, 30)) {
    const { section, kind } = passage;
    if (kind !== 'heading' && section.name) continue;
    if (kind === 'heading' && section !== document.sections[0]) continue;
    const whole = [...(claimsOf(passage)?.retirements ?? [])].find(([, extent]) => !extent.partial);
    const opening =
      whole || kind === 'front-matter' || kind === 'title' || passage.whole.text.length > 300
        ? undefined
        : readEntries(tokenize(passage.whole), false, () => undefined)[0];
    const isNamed = whole && (whole[1].namesSuccessor || passage.label === undefined);
    const start = whole?.[0] ?? 0;
    const entry: StatusEntry | undefined = isNamed
      ? { kind: 'superseded', start, end: start + 'superseded'.length, bare: false }
      : opening &&
          (opening.kind === 'deprecated' || (opening.bare && kind === 'heading' && opening.kind === 'accepted'))
        ? opening
        : undefined;
    if (!entry) continue;
    const current = { ...entry, passage };
    return { form: 'banner', passages: [passage], entries: [current], current, unfilled: undefined };
  }
  return undefined;
}
