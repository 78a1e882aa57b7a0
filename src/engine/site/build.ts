import { addTo, memoize, mostCommon, unique, uniqueBy } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { PathFinder } from '../../log/named-paths.js';
import { citedBy } from '../../log/references/cited.js';
import { addendaOf, digestOf, type Prose } from '../../record/prose.js';
import type { Tree } from '../../repo/tree.js';
import { namedForContent, PAGES } from '../../site/addresses.js';
import { type Body, finishBody } from '../../site/body/body.js';
import { targetsIn } from '../../site/body/links.js';
import { targetFinder } from '../../site/body/targets.js';
import { GENERATED } from '../../site/generated.js';
import { publishedImage } from '../../site/images.js';
import { frontPage } from '../../site/pages/front.js';
import { type Introduction, introductionOf } from '../../site/pages/introduction.js';
import type { Row } from '../../site/pages/list.js';
import { mapPage } from '../../site/pages/map.js';
import { documentPage, type RecordPageData, recordPage } from '../../site/pages/record.js';
import { timelinePage } from '../../site/pages/timeline.js';
import { type DataFiles, dataScript, RECORDS_PER_FILE, toShippedProse } from '../../site/search-data.js';
import { type Assets, planSite, type SiteOptions, type SitePlan, summaryOf } from '../../site/site.js';
import { citingFiles } from '../ask/citing-files.js';
import { governedBy } from '../ask/path-mentions.js';
import { withTitle } from '../ask/search.js';
import { daysAdded } from '../moves/departures.js';
import type { Run } from '../run.js';
import { type Drafted, drafter, whyUnread } from './drafts.js';
import type { Publication } from './publication.js';
import { selfDescription } from './self-description.js';
import { withheldNotes } from './withheld.js';

/** Receives each file of the site as soon as it is made, so that few are in memory at once. */
export type Sink = (path: string, content: string | Buffer) => void;

/** The day on which each record was first committed. Empty in a shallow clone, where all would get the same date. */
function daysCommitted({ repo: { history } }: Run, { records, logs }: LogSet, tree: Tree): Map<string, string> {
  const head = records.some(({ facts }) => !facts.day) && !history?.isShallow() && history?.findCommit('HEAD');
  return head ? daysAdded(history, [head], unique(logs.map(({ root }) => root)), tree) : new Map();
}

/**
 * Returns a function that lists the files citing a record. Citations are resolved against all logs, since one may
 * mean an unpublished record.
 */
function citingFinder(
  run: Run,
  { whole, wider, withheld }: Publication,
): (path: string) => RecordPageData['citingFiles'] {
  const isRead = (path: string): boolean => !withheld.has(path) && run.scope.isOwnFile(path);
  const finderIn = memoize((logs: LogSet) => citingFiles(run, { tree: whole.tree, logs }, logs.records, isRead));
  return (path) => {
    const logs = wider.findLast(({ byPath }) => byPath.has(path)) ?? whole.logs;
    return finderIn(logs)(logs.byPath.get(path) as DecisionRecord).filter(({ leftAlone }) => leftAlone !== 'generated');
  };
}

function contextFinder(run: Run, version: Publication): (record: DecisionRecord, prose: Prose) => RecordPageData {
  const { logs } = version;
  const filesCiting = citingFinder(run, version);
  const finder = new PathFinder(logs.tree.files);
  const citers = new Map<DecisionRecord, DecisionRecord[]>();
  for (const record of logs.records)
    for (const cited of citedBy(logs, record)) if (cited !== record) addTo(citers, cited, record);
  const places = new Map(logs.logs.flatMap(({ records }) => records.map((record, order) => [record, order] as const)));
  return (record, prose) => {
    const place = places.get(record) ?? 0;
    return {
      citingRecords: citers.get(record) ?? [],
      citingFiles: filesCiting(record.path),
      governs: uniqueBy(governedBy(logs, record, finder), ({ path }) => path),
      addenda: addendaOf(prose).flatMap(({ blocks }) => blocks.slice(0, 1)),
      neighbours: [record.log.records[place - 1], record.log.records[place + 1]],
    };
  };
}

/**
 * Returns a function that renders some files and publishes their images. It adds the pages they link to to `linked`.
 */
function renderer(
  run: Run,
  version: Publication,
  site: SitePlan,
  write: Sink,
  linked: Set<string>,
): (paths: readonly string[]) => Promise<(Drafted & { body: Body })[]> {
  const { tree, logs } = version;
  const ignored = new Set([...logs.tree.files.keys()].filter((path) => run.scope.isIgnored(path)));
  const find = targetFinder(site, version.whole.logs, ignored);
  const draftsOf = drafter(run, version);
  const images = new Map<string, string | undefined>();
  return async (paths) => {
    const drafts = await draftsOf(paths);
    const targets = drafts.flatMap(({ content, path }) => targetsIn(content, path, find));
    for (const target of targets)
      if (target.kind === 'page') linked.add(target.path);
      else if (target.kind === 'withheld') version.missed.add(target.path);
    const wanted = unique(
      targets.flatMap((target) => (target.kind === 'image' && !images.has(target.path) ? target.path : [])),
    );
    for (const { path, content } of wanted.length ? tree.read(wanted, LIMITS.recordBytes) : []) {
      const image = Buffer.isBuffer(content) ? publishedImage(path, content) : undefined;
      if (image) write(image.path, image.content);
      else run.notes.add(`the image ${path} is left out: ${whyUnread(content)}`);
      images.set(path, image?.path);
    }
    return drafts.map((draft) => ({ ...draft, body: finishBody({ site, find, images }, draft) }));
  };
}

/** Makes every file of the site. */
export async function buildSite(
  run: Run,
  version: Publication,
  options: SiteOptions & { assets: Assets },
  write: Sink,
): Promise<void> {
  const { logs, whole, wider, withheld, exposure } = version;
  const writeNamed = (stem: string, extension: string, content: string): string => {
    const path = namedForContent(stem, extension, content);
    write(path, content);
    return path;
  };
  const assets = {
    style: writeNamed('assets/style', '.css', `/* ${GENERATED} */\n${options.assets.style}`),
    script: writeNamed('assets/site', '.js', `/* ${GENERATED} */\n${options.assets.script}`),
  };
  const { name, welcomePage } = selfDescription(run, version);
  const site = planSite(
    logs,
    [whole.logs, ...wider],
    { ...options, title: options.title?.trim() || name, assets },
    run.repo.history?.origin(),
    daysCommitted(run, logs, whole.tree),
  );
  const contextOf = contextFinder(run, version);
  const linked = new Set<string>();
  const render = renderer(run, version, site, write, linked);
  const [rows, terms]: [Row[], string[]] = [[], []];
  const files: DataFiles = { terms: [], text: [] };

  for (let done = 0; done < logs.records.length; done += RECORDS_PER_FILE.text) {
    const batch = await render(logs.records.slice(done, done + RECORDS_PER_FILE.text).map(({ path }) => path));
    for (const { path, prose, lang, body } of batch) {
      const record = logs.byPath.get(path) as DecisionRecord;
      const [summary, context] = [summaryOf(prose), contextOf(record, prose)];
      // Copy the summary, since a substring would keep the file's whole text in memory.
      const row = {
        record,
        lang,
        summary: structuredClone(summary),
        order: rows.length,
        citedBy: context.citingRecords,
      };
      rows.push(row);
      terms.push(JSON.stringify(withTitle(record, digestOf(prose)), ['terms', 'titleEnd', 'decisionEnd']));
      write(site.pageOf(path), recordPage(site, row, body, context));
    }
    const texts = batch.map(({ prose }) => JSON.stringify(toShippedProse(prose)));
    files.text.push(writeNamed('search/text', '.js', dataScript(texts)));
    if (terms.length === RECORDS_PER_FILE.terms || rows.length === logs.records.length)
      files.terms.push(writeNamed('search/terms', '.js', dataScript(terms.splice(0))));
    await run.host?.progress(rows.length, logs.records.length, 'wrote');
  }

  let introduction: Introduction | undefined;
  if (welcomePage) linked.add(welcomePage);
  // Rendering a page may add more pages to `linked`, and this loop visits those too.
  for (const path of linked)
    for (const { lang, body, prose } of await render([path])) {
      if (path === welcomePage) introduction = introductionOf(path, lang, body, prose);
      write(site.pageOf(path), documentPage(site, path, lang, body));
      await run.host?.checkpoint();
    }
  const missed = [...version.missed].filter((path) => !whole.logs.byPath.has(path));
  run.notes.add(...withheldNotes(missed, 'linked file', withheld, exposure));
  const lang = mostCommon(rows.map((row) => row.lang)) ?? 'en';
  write(PAGES.map, mapPage(site, lang));
  write(PAGES.timeline, timelinePage(site, lang, rows, files));
  write(PAGES.front, frontPage(site, lang, rows, files, introduction));
}
