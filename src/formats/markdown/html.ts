import { alert } from '@mdit/plugin-alert';
import { fullEmoji } from '@mdit/plugin-emoji';
import { footnote } from '@mdit/plugin-footnote';
import { tasklist } from '@mdit/plugin-tasklist';
import GithubSlugger from 'github-slugger';
import MarkdownIt, { type Options } from 'markdown-it';
import type StateCore from 'markdown-it/lib/rules_core/state_core.mjs';
import type StateInline from 'markdown-it/lib/rules_inline/state_inline.mjs';
import type Token from 'markdown-it/lib/token.mjs';
import { once } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { capitalize } from '../../base/prose.js';
import { applySplices } from '../../base/spans.js';
import type { SiteTools } from '../format.js';
import { calloutOpening, escapeHtml } from '../html.js';
import type { Outline } from '../outline.js';
import { callouts } from './callouts.js';
import { withoutComponents } from './components.js';
import { diagrams, fencedDiagram } from './diagrams.js';
import { isMdx } from './mdx.js';
import { strayHtml } from './stray-html.js';

// Renders Markdown with markdown-it. Checks use remark for a few passages, but remark is too slow to render a whole
// log.

const EXPLICIT_ID = /\s\{:? ?#([^\s{}]{1,200}) ?\}$/;

const TEXT_OR_CODE_TOKEN = /^(?:text|code)/;

function addHeadingIds({ tokens }: StateCore): void {
  const slugger = new GithubSlugger();
  for (const [index, token] of tokens.entries()) {
    const parts = token.type === 'heading_open' ? (tokens[index + 1]?.children ?? []) : [];
    const last = parts.at(-1);
    if (!last) continue;
    const own = last.type === 'text' ? EXPLICIT_ID.exec(last.content) : null;
    if (own) last.content = last.content.slice(0, own.index);
    const words = parts.map(({ type, content, markup }) =>
      type === 'emoji' ? markup : TEXT_OR_CODE_TOKEN.test(type) ? content : '',
    );
    token.attrSet('id', own?.[1] ?? slugger.slug(words.join('')));
  }
}

const FIELD_LINE = /^(?:\*\*|__)?[\p{Lu}\p{Lo}][\p{L} ()/-]{0,29}(?:\*\*|__)?(?:[:：](?:\*\*|__)|:\s|：)/u;

/** Keeps the line breaks between fields such as "Status: …" and "Date: …". Markdown would join them into one line. */
function breakFieldLines({ tokens }: StateCore): void {
  for (const { content, children } of tokens) {
    if (!children || !FIELD_LINE.test(content)) continue;
    const lines = content.split('\n');
    const breaks = children.filter(({ type }) => type.endsWith('break'));
    for (const [order, token] of breaks.length === lines.length - 1 ? breaks.entries() : [])
      if (FIELD_LINE.test(lines[order + 1]?.trimStart() ?? '')) token.type = 'hardbreak';
  }
}

function alignByAttribute({ tokens }: StateCore): void {
  for (const token of tokens)
    if (token.attrs && /^t[hd]$/.test(token.tag))
      token.attrs = [['align', token.attrGet('style')?.split(':')[1] ?? '']];
}

/** Throws at the nesting limit, because markdown-it would silently drop the rest of the text. */
function refuseDeepNesting({ tokens }: StateCore): void {
  if (tokens.some(({ level }) => level >= LIMITS.nesting - 1)) throw new UserError('its markup is nested too deeply');
}

/** Turns an emoji back into text if it directly follows a letter, digit or colon, such as `:100:` in `10:100:20`. */
function keepColonsInWords({ tokens }: StateCore): void {
  for (const { children } of tokens)
    children?.forEach((token, order) => {
      if (token.type === 'emoji' && /[a-z\d:]$/i.test(children[order - 1]?.content ?? ''))
        Object.assign(token, { type: 'text', content: `:${token.markup}:` });
    });
}

const FORMULA = /\$\$[^$]{1,5000}\$\$|\$(?=[^\s$])(?=[^$]{0,500}[\\*^])[^$\n]{1,500}(?<=[^\s\\])\$(?!\d)/y;

/** Renders a `$…$` formula as code, so that its backslashes and underscores are not read as Markdown. */
function formula(state: StateInline, isDryRun: boolean): boolean {
  FORMULA.lastIndex = state.pos;
  const written = FORMULA.exec(state.src)?.[0];
  if (!written || FORMULA.lastIndex > state.posMax) return false;
  if (!isDryRun) state.push('code_inline', 'code', 0).content = written;
  state.pos += written.length;
  return true;
}

const FENCE_TITLE = /\b(?:title|caption)="([^"]+)"/;

const parser = once(() => {
  const made = new MarkdownIt({ html: true, maxNesting: LIMITS.nesting } as Options)
    .use(callouts)
    .use(diagrams)
    .use(strayHtml)
    .use(footnote)
    .use(tasklist, { label: true })
    .use(fullEmoji, { shortcuts: {} })
    .use(alert, {
      deep: true,
      openRender: (tokens: Token[], index: number) => {
        const kind = tokens[index]?.markup ?? '';
        return calloutOpening(kind, capitalize(kind));
      },
      titleRender: () => '',
    });
  // Do not turn a name such as `README.md` into a link to a domain.
  made.linkify.set({ fuzzyLink: false });
  // Show a URL exactly as it was typed, so that it can be copied.
  made.normalizeLinkText = (address) => address;
  for (const rule of [refuseDeepNesting, keepColonsInWords, addHeadingIds, breakFieldLines, alignByAttribute])
    made.core.ruler.push(rule.name, rule);
  made.inline.ruler.push('formula', formula);
  const { fence } = made.renderer.rules;
  made.renderer.rules.fence = (tokens, index, ...rest) => {
    const { info = '', content = '' } = tokens[index] ?? {};
    const title = FENCE_TITLE.exec(info)?.[1];
    const code = fencedDiagram(info, content) ?? fence?.(tokens, index, ...rest);
    return `${title ? `<p class="title">${escapeHtml(title)}</p>` : ''}${code}`;
  };
  return made;
});

/** Matches a paragraph that is only an instruction to a site generator: kramdown attributes, or `[TOC]`. */
const GENERATOR_INSTRUCTION = /^(?:\{:[^{}]{1,200}\}|\[\[?_?TOC_?\]\]?)$/;

/**
 * Rewrites Hugo and Jekyll template links as ordinary links, since Markdown does not allow the spaces in their URLs.
 * Also removes the paragraphs that are instructions to a site generator.
 */
function withoutGeneratorSyntax({ inlines, source }: Outline): string {
  const splices = inlines.flatMap(({ links }) =>
    links.flatMap(({ url, label, end }) =>
      url.startsWith('{}') ? { start: label.end, end, text: `](<${url}>)` } : [],
    ),
  );
  const unshown = inlines.flatMap(({ start, text }) =>
    (start === 0 || source.text[start - 1] === '\n') && GENERATOR_INSTRUCTION.test(text)
      ? { start, end: start + text.length, text: '' }
      : [],
  );
  return applySplices(source.text, [...splices, ...unshown]);
}

/** A quick test for text that may need automatic links. */
const BARE_URL_OR_EMAIL = /(?<!\]\(https?):\/\/|\w@\w/;

export function markdownToHtml(document: Outline, path: string, tools: SiteTools): string {
  const body = withoutGeneratorSyntax(document).slice(document.frontMatter.end);
  const hasAddress = BARE_URL_OR_EMAIL.test(body);
  return parser()
    .set({ linkify: hasAddress })
    .render(isMdx(path, tools) ? withoutComponents(body) : body);
}
