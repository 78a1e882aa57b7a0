import { LazyPattern } from '../base/lazy-pattern.js';
import type { NavigationKind } from '../record/navigation.js';

// Recognizes the config files that show which generator builds a site from the repository.

const CONFIGS = {
  docusaurus: String.raw`docusaurus\.config\.\w+`,
  mkdocs: String.raw`mkdocs[\w.-]*\.ya?ml|zensical\.toml`,
  /** Any other generator or wiki. How these turn file paths into addresses is not known. */
  other:
    String.raw`_config\.ya?ml|(?:hugo|book)\.(?:toml|ya?ml)|(?:astro|eleventy|next|gatsby)[.-]config\.\w+|\.eleventy\.js|
    \.(?:vitepress|vuepress|obsidian)/.*|conf\.py|config\.rb|config\.toml|(?:docfx|mint|docs)\.json|_quarto\.yml|_sidebar\.\w+|
    \.gitbook\.yaml|\.order|\.nojekyll|retype\.yml`.replace(/\s/g, ''),
  /** A hosting service other than GitHub, or a tool, that generates heading anchors in its own way. */
  otherForge: String.raw`\.gitlab-ci\.yml|(?:bitbucket|azure)-pipelines\.yml|\.log4brains\.yml`,
};
const CONFIG = new LazyPattern(
  `(?:^|/)(?:${Object.entries(CONFIGS)
    .map(([kind, names]) => `(?<${kind}>${names})`)
    .join('|')})$`,
);

export type SiteKind = keyof typeof CONFIGS;
export type Sites = ReadonlySet<SiteKind>;

export const isSiteConfig = (path: string): boolean => CONFIG.test(path);

export function siteConfiguredBy(path: string): SiteKind | undefined {
  return Object.entries(CONFIG.exec(path)?.groups ?? {}).find(([, name]) => name)?.[0] as SiteKind | undefined;
}

const MKDOCS = /(?:^|\/)mkdocs[\w.-]*\.ya?ml$/;
/**
 * Matches the sidebar files of Docusaurus (except those of older docs versions), VitePress, VuePress, Starlight and
 * Mintlify.
 */
const SIDEBAR =
  /(?:^|\/)(?:(?!version-)[\w.-]*[sS]idebars[\w.-]*|\.v(?:ite|ue)press\/(?:config|sidebar)|astro\.config|docs(?=\.json)|mint)\.(?:[cm]?[jt]s|json)$/;
const MAY_BE_NAVIGATION = /(?:mkdocs|idebar|config|docs|mint)[\w.-]*$/;

/** Returns the format of a file that may define a site's navigation, or undefined for any other file. */
export function navigationKindOf(path: string): NavigationKind | undefined {
  if (!MAY_BE_NAVIGATION.test(path)) return undefined;
  return MKDOCS.test(path) ? 'mkdocs' : SIDEBAR.test(path) ? 'sidebar' : undefined;
}
