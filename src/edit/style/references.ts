import { mostCommon } from '../../base/collections.js';
import { isAscii } from '../../base/encoding.js';
import { folderOf, relativePath } from '../../base/paths.js';
import { EXTENSIONS, formatOf, linkedAs, PAGE_LINK } from '../../formats/registry.js';
import type { RecordReference } from '../../languages/claim.js';
import { STARTS_WITH_ADR_ID } from '../../languages/en/edit-words.js';
import { nameAtPath } from '../../languages/record-name.js';
import { isExternalUrl, pagePath, proposalIdsIn } from '../../languages/references.js';
import { idOf, padLike } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import type { HouseStyle } from './house-style.js';
import { log4brainsSlug } from './log4brains.js';
import { addressLike } from './page-address.js';

/**
 * Returns a link to `to` for use in the file `from`, with the unescaped text `plain`. `like` is the URL of an existing
 * link to a record, whose style is copied.
 */
export function linkTo(
  plain: string,
  from: string,
  to: string,
  { dotted = false, byPage = false, like = '' } = {},
): string {
  const { write } = formatOf(from);
  const path = dotted ? relativePath(from, to) : write.pathTo(from, to);
  return write.link(
    write.text(plain),
    addressLike(like, from, to) ?? (dotted && !path.startsWith('../') ? './' : '') + write.url(linkedAs(from, path)),
    byPage ? PAGE_LINK : undefined,
  );
}

const TO_NEIGHBOUR = new RegExp(String.raw`^(?:\./)?[^/]+\.(?:${EXTENSIONS})`);

type LinkLabelStyle = 'ADR-' | 'ADR ' | 'number-title' | 'digits' | 'stem' | 'title';

function labelStyleOf({ label = '' }: RecordReference): LinkLabelStyle {
  if (STARTS_WITH_ADR_ID.test(label)) return label[3] === ' ' ? 'ADR ' : 'ADR-';
  if (/^\d+\. \S/.test(label)) return 'number-title';
  if (/^\d+-\S*[a-z]/.test(label)) return 'stem';
  return /^\d/.test(label) ? 'digits' : 'title';
}

/**
 * Returns the site URL of `to`, if the records in the folder of `from` mostly link to its log by site URL and not by
 * file.
 */
function usualLinkToRecord(from: DecisionRecord, to: DecisionRecord): string | undefined {
  const stems = new Set(to.log.records.map(({ name }) => name.stem));
  const urls = from.log.records
    .filter(({ path }) => folderOf(path) === folderOf(from.path))
    .flatMap(({ facts }) => facts.links?.map(({ url }) => url) ?? [])
    .filter((url) => !isExternalUrl(url) && stems.has(nameAtPath(pagePath(url)).stem));
  const addresses = urls.flatMap((url) => addressLike(url, from.path, to.path) ?? []);
  return addresses.length * 2 > urls.length ? mostCommon(addresses) : undefined;
}

/**
 * Returns the text or link by which `from` should refer to `to`, in the log's style. `asData` is true in front matter,
 * where an id is usually written instead of a link.
 */
export function referenceTo(style: HouseStyle, from: DecisionRecord, to: DecisionRecord, asData: boolean): string {
  if (to.log.external) return idOf(to);
  const slug = log4brainsSlug(style.tools, to);
  if (slug && !asData) return linkTo(slug, from.path, to.path);
  const claims = from.log.records.flatMap(
    ({ facts }) => facts.claims?.filter(({ plain, partial }) => plain && !partial) ?? [],
  );
  const linked = claims.flatMap(({ newer, older, source }) => {
    const link = [newer, older].find((party): party is RecordReference => party !== 'self' && party.url !== undefined);
    return link ? { link, source } : [];
  });
  const { number, facts, name } = to;
  const title = titleToWrite(to, from.path);
  const idIsEnough = from.log === to.log && to.log.byNumber.get(number ?? -1)?.length === 1;
  if (idIsEnough && (asData ? !linked.some(({ source }) => source === 'status') : claims.length > 2 && !linked.length))
    return idOf(to);

  const headingId = facts.headingId?.number === number ? facts.headingId.text : undefined;
  const labelStyle =
    mostCommon(
      linked.map(({ link }) =>
        to.log.proposals && proposalIdsIn(link.label ?? '').length ? 'ADR-' : labelStyleOf(link),
      ),
    ) ?? (/^\d+$/.test(headingId ?? '') ? 'number-title' : 'ADR-');
  const digits = padLike(to, number ?? 0) + name.suffix;
  const texts: Record<LinkLabelStyle, string> = {
    'ADR-': idOf(to),
    'ADR ': to.log.series || to.log.proposals ? idOf(to) : `ADR ${digits}`,
    'number-title': `${/^\d/.test(headingId ?? '') ? headingId : number}. ${title}`,
    digits,
    stem: name.stem,
    title,
  };
  const usual = from.log.records.flatMap((record) => record.facts.links ?? []);
  const dotted = mostCommon(usual.filter(({ url }) => TO_NEIGHBOUR.test(url)).map(({ url }) => url.startsWith('./')));
  const label = title !== to.title ? idOf(to) : number === null && labelStyle !== 'stem' ? title : texts[labelStyle];
  const byPage = style.habits.get(from.log.root)?.namesPages;
  const like = usualLinkToRecord(from, to);
  const links = [label, idOf(to)].map((text) => linkTo(text, from.path, to.path, { dotted, byPage, like }));
  // Only ASCII can be written safely into a file that is not Unicode.
  const fitting = links.find((link) => !from.facts.notUnicode || isAscii(link));
  return fitting ?? (idIsEnough ? idOf(to) : (links[0] as string));
}

/**
 * Returns the record's title for use in the file `into`. Returns the file name instead if the title was decoded by
 * guessing, or must be kept secret from that file.
 */
export function titleToWrite(record: DecisionRecord, into: string): string {
  const { facts, title, name, isSecretFrom } = record;
  return (facts.notUnicode && !isAscii(title)) || isSecretFrom?.(into) ? name.stem : title;
}
