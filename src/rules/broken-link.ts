import { once } from '../base/collections.js';
import { nameOf, relativePath } from '../base/paths.js';
import { PARSED_EXTENSION } from '../formats/registry.js';
import { fragmentOf, isExternalUrl, pathOfUrl } from '../languages/references.js';
import type { LogSet } from '../log/model.js';
import { resolveLink } from '../log/references/links.js';
import { resolveReference } from '../log/references/resolve.js';
import type { ExcerptFact } from '../record/facts.js';
import { backslashFault, checkLink, type LinkFault, type LinkingPage, linkProblemsIn } from './links/faults.js';
import { outsideLinkProblems } from './links/from-outside.js';
import { mirroredLinkDowngrader } from './links/in-copies.js';
import { externalLinkFault } from './links/to-external.js';
import { placeIn } from './problem-parts.js';
import { type Problem, ruleWithNeeds, type TreeInputs } from './rule.js';

/**
 * True if most links to records omit the file extension. Another repository then probably builds a site from the log.
 */
function isWrittenForSite(logs: LogSet, pages: readonly LinkingPage[]): boolean {
  const urls = pages.flatMap(({ path, facts: { links = [] } }) =>
    links
      .filter(({ url }) => !isExternalUrl(url) && resolveLink(logs, path, url).kind === 'record')
      .map(({ url }) => ({ path, url })),
  );
  const bare = urls.filter(({ url }) => !PARSED_EXTENSION.test(pathOfUrl(url)));
  return new Set(bare.map(({ path }) => path)).size > 2 && bare.length * 2 > urls.length;
}

/**
 * True if each link is just the file name of a record in the same folder. That is the usual case, and needs no further
 * check.
 */
function linksOnlyNeighbours({ byPath }: LogSet, { path, facts: { links } }: LinkingPage): boolean {
  const folder = links && path.slice(0, path.lastIndexOf('/') + 1);
  return links?.every(({ url }) => byPath.has(folder + url) && !/[#?%]/.test(url)) ?? true;
}

function checkImage(logs: LogSet, from: LinkingPage, url: string): LinkFault | undefined {
  const misspelled = backslashFault(logs, from, url);
  if (misspelled) return { ...misspelled, fix: undefined };
  const target = resolveLink(logs, from.path, url);
  // A site generator serves "/logo.png" from a folder of its own, so such a path cannot be checked.
  if (target.kind !== 'broken' || (url[0] === '/' && logs.sites().size)) return undefined;
  const message = `the image ${url} is not in the repository`;
  const meant = logs.fileNamed(nameOf(target.path));
  const help = meant ? `it probably means ${relativePath(from.path, meant)}` : 'correct the path, or add the file';
  return { message, help, detail: nameOf(target.path), isMinor: true };
}

function undefinedLink(logs: LogSet, from: LinkingPage, link: ExcerptFact): Problem[] {
  // The mkdocstrings plug-in defines a link label for each object in the code, such as `package.Class`.
  if (/^`?\w+(?:\.\w+)+`?$/.test(link.text) && logs.sites().has('mkdocs')) return [];
  return [
    {
      message: `the link labelled "${link.text}" has no definition`,
      help: 'add a definition for the label, or put the URL in the link itself',
      at: placeIn(from, link),
      detail: `label ${link.text.toLowerCase()}`,
      isMinor: true,
      // Text such as `a[i][j]` may not be meant as a link, so report it only when it is written.
      only: 'at the change',
    },
  ];
}

/** True if the link points to a heading of a template, as in a table of contents that was copied from the template. */
function isTemplateAnchor(templates: TreeInputs['templates'], url: string): boolean {
  return url[0] === '#' && templates.some(({ facts }) => facts.anchors?.includes(`|${fragmentOf(url)}|`));
}

export const brokenLink = ruleWithNeeds({
  summary: 'A link to a record, file, heading or image in the repository leads nowhere',
  severity: 'error',
  needs: ['templates'],
  check: ({ logs, templates }) => {
    const pages = [...logs.records, ...logs.indexPages];
    const isForSite = once(() => isWrittenForSite(logs, pages));
    const downgradeIfMirrored = mirroredLinkDowngrader(logs);
    return [
      ...(logs.externals.length ? pages : []).flatMap((from) =>
        linkProblemsIn(from, from.facts.links, (link) =>
          externalLinkFault(resolveReference(logs, from.path, link), link.url),
        ),
      ),
      ...pages
        .filter((from) => !linksOnlyNeighbours(logs, from))
        .flatMap((from) =>
          linkProblemsIn(from, from.facts.links, (link) => {
            if (logs.externals.length && resolveReference(logs, from.path, link).external?.()?.broken?.log)
              return undefined;
            const fault = downgradeIfMirrored(from, link.url, checkLink(logs, from, link, isForSite));
            return fault && isTemplateAnchor(templates, link.url) ? { ...fault, wasIn: () => true } : fault;
          }),
        ),
      ...pages
        .filter(({ facts }) => facts.images ?? facts.undefinedLinks)
        .flatMap((from) => [
          ...linkProblemsIn(from, from.facts.images, ({ url }) =>
            downgradeIfMirrored(from, url, checkImage(logs, from, url)),
          ),
          ...(from.facts.undefinedLinks?.flatMap((link) => undefinedLink(logs, from, link)) ?? []),
        ]),
    ];
  },
  drift: ({ logs, files }) => files.flatMap((file) => outsideLinkProblems(logs, file)),
});
