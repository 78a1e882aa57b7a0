import { unique, uniqueBy } from '../../base/collections.js';
import { decode } from '../../base/encoding.js';
import { causeOf, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { shorten, squeeze } from '../../base/prose.js';
import { formatOf } from '../../formats/registry.js';
import { type ParsedDocument, parseDocument } from '../../record/document.js';
import { NO_PROSE, type Prose } from '../../record/prose.js';
import { documentReader } from '../../record/read-prose.js';
import type { Content } from '../../repo/tree.js';
import { type BodyDraft, draftOf, plainDraft } from '../../site/body/body.js';
import { backdropOf, type Drawing, type Drawings, diagramsIn, keyOf } from '../../site/body/diagrams.js';
import { declaredLanguage, languageOf } from '../../site/language.js';
import type { Run } from '../run.js';
import type { Publication } from './publication.js';
import { toolsFor } from './tools.js';

export type Drafted = BodyDraft & { prose: Prose; lang: string };

const READ_AHEAD = 200;

export function whyUnread(content: Content | undefined): string {
  if (content === 'oversized') return `it is larger than ${LIMITS.recordBytes / 2 ** 20} MB`;
  if (content === undefined || content === 'absent') return 'its content is not in this clone';
  return Buffer.isBuffer(content) ? 'it is not text' : content.unreadable;
}

/** Returns a function that reads and renders some files. A file that fails still gets a page, and a note is added. */
export function drafter(
  { notes, repo }: Run,
  { tree, logs, whole, exposure }: Publication,
): (paths: readonly string[]) => Promise<Drafted[]> {
  const readProse = documentReader();
  const drawingsOf = async ({ path, content }: BodyDraft): Promise<Drawings> => {
    const drawings = new Map<string, Drawing>();
    for (const diagram of uniqueBy(diagramsIn(content), keyOf)) {
      const drawing = await repo.drawDiagram(diagram, !backdropOf(diagram));
      if ('error' in drawing)
        notes.add(
          `${path} has a ${diagram.language} diagram that is shown as its source: ${shorten(squeeze(drawing.error), 200)}`,
        );
      drawings.set(keyOf(diagram), drawing);
    }
    return drawings;
  };
  const draft = async (path: string, content: Content | undefined): Promise<Drafted> => {
    const format = formatOf(path);
    const text = Buffer.isBuffer(content) ? decode(content)?.text : undefined;
    const facts = logs.byPath.get(path)?.facts;
    let [prose, lang] = [NO_PROSE, 'en'];
    let document: ParsedDocument | undefined;
    try {
      if (text === undefined) throw new UserError(whyUnread(content));
      const limit = format.exceededLimit(text);
      if (limit) throw new UserError(`it has more than ${limit}`);
      document = parseDocument(text, format);
      const fault = facts?.unreadable?.text ?? document.frontMatter.fault;
      if (fault) throw new UserError(fault);
      prose = readProse(document);
      lang = declaredLanguage(document) ?? languageOf(prose, facts?.language);
      if (text.length > LIMITS.pageChars) throw new UserError(`it is longer than ${LIMITS.pageChars} characters`);
      const html = await format.toHtml(document, path, toolsFor(whole.logs, exposure.vaults, path));
      const made = draftOf(path, document, html);
      return { ...made, drawings: await drawingsOf(made), prose, lang };
    } catch (error) {
      notes.add(`${path} ${document ? 'is shown as plain text' : 'has an empty page'}: ${causeOf(error)}`);
      return { ...plainDraft(path, causeOf(error), document), prose, lang };
    }
  };
  // Each read starts a git process, so read many records ahead in one batch.
  const contents = new Map<string, Content>();
  let ahead = 0;
  return async (paths) => {
    const missing = paths.filter((path) => !contents.has(path));
    if (missing.length) {
      const next = logs.records.slice(ahead, ahead + READ_AHEAD).map(({ path }) => path);
      ahead += READ_AHEAD;
      for (const { path, content } of tree.read(unique([...missing, ...next]), LIMITS.recordBytes))
        contents.set(path, content);
    }
    const drafts: Drafted[] = [];
    for (const path of paths) {
      drafts.push(await draft(path, contents.get(path)));
      contents.delete(path);
    }
    return drafts;
  };
}
