import * as z from 'zod';
import { compareText } from '../base/collections.js';
import type { Session } from '../engine/session.js';
import { toReport } from '../report/report.js';
import { fittedDecisions } from './decisions-for.js';

export interface Tool {
  title: string;
  description: string;
  inputSchema: z.ZodObject;
  /** Declares only the fields that every result has. docs/reference/json.md describes the others. */
  outputSchema: z.ZodObject;
  answer(session: Session, input: never): Promise<object>;
}

function tool<Input extends z.ZodRawShape>(
  about: Pick<Tool, 'title' | 'description'>,
  input: Input,
  output: z.ZodRawShape,
  answer: (session: Session, input: z.output<z.ZodObject<Input>>) => Promise<object>,
): Tool {
  return { ...about, inputSchema: z.strictObject(input), outputSchema: z.looseObject(output), answer };
}

const text = (longest: number, description: string): z.ZodString =>
  z
    .string()
    .min(1)
    .max(longest)
    .refine((typed) => !typed.includes('\0'), 'it contains a NUL character')
    .describe(description);

const headline = z.looseObject({ path: z.string(), id: z.string(), title: z.string(), status: z.string() });
const strings = z.array(z.string());

const DECISION_CHARS = 10_000;

export const TOOLS: Record<string, Tool> = {
  decisions_for: tool(
    {
      title: 'Decisions for files',
      description:
        'The architecture decisions in force for these files or folders. `decisions` are linked to them by a citation, a path or a scope, most specific first. `related` are suggestions, from shared words and commits: judge whether they apply. Each has its opening words and the `addenda` that amend it in place, and get_decision has the rest. An empty answer is not permission. Call it before you change code. A file need not exist yet, and a glob is not expanded.',
    },
    {
      paths: z.array(text(1000, 'From the root of the repository, or absolute')).min(1).max(50),
      max_chars: z
        .int()
        .min(2000)
        .max(30_000)
        .default(12_000)
        .describe('The maximum size of the result, in characters'),
    },
    {
      decisions: z.array(headline.extend({ files: strings })),
      related: z.array(headline.extend({ files: strings, reasons: strings })),
    },
    async ({ ask }, { paths, max_chars }) => fittedDecisions(await ask.decisionsFor(paths), max_chars),
  ),
  search_decisions: tool(
    {
      title: 'Search decisions',
      description:
        'Ranked full-text search of the decision records, with an excerpt of each. It matches words and not meanings, so add synonyms. No record has the words in `unmatched`, and those in `onlyRelated` were found by a related or similar word alone. `current` lists the paths in force: follow those where a hit is retired.',
    },
    {
      query: text(1000, 'Some words, or a question'),
      limit: z.int().min(1).max(25).default(8),
      tags: z.array(text(100, 'Search only the records with this tag')).max(10).optional(),
      active: z.boolean().optional().describe('Leave out the records that are retired'),
    },
    {
      results: z.array(headline.extend({ excerpt: z.string(), current: strings })),
      matches: z.number(),
      unmatched: strings,
    },
    async ({ ask }, { query, limit, tags, active }) => {
      const { results, matches, unmatched, onlyRelated } = await ask.search(query, limit, { tags, active });
      return { results, matches, unmatched, onlyRelated };
    },
  ),
  get_decision: tool(
    {
      title: 'Get a decision',
      description:
        'One record: what is in force now (`current`), its status, date and decision in its own words, its lineage and amendments, what cites it and what it governs. A relation with `certain: false`, or under `uncertain`, is a guess and changes nothing about what is in force.',
    },
    { id: z.union([text(1000, 'Such as "6", "ADR-0006" or its path'), z.int().min(0)]) },
    { record: headline, current: strings, decision: z.looseObject({ text: z.string() }) },
    ({ ask }, { id }) => ask.show(String(id), DECISION_CHARS),
  ),
  pre_create: tool(
    {
      title: 'Check a topic',
      description:
        'Checks a topic before its record is written, and names the records that already deal with it. It writes nothing.',
    },
    {
      topic: text(1000, 'The title or question of the new record'),
      category: text(200, "The record's category").optional(),
    },
    { proceed: z.boolean(), warnings: strings, errors: strings },
    ({ ask }, proposal) => ask.judgeTopic(proposal),
  ),
  verify: tool(
    {
      title: 'Verify the records',
      description:
        'Checks the records as they are on disk. Each finding has its location and how to fix it, errors first. Call it after you edit a record.',
    },
    {
      base: text(300, 'Report only what is new since the merge base with this git ref').optional(),
      staged: z.boolean().optional().describe('Check the staged files instead of the work tree'),
      drift: z.boolean().optional().describe('Also compare the records with the code of the whole repository'),
      strict: z.boolean().optional().describe('Warnings make `ok` false too'),
    },
    {
      ok: z.boolean(),
      records: z.number(),
      findings: z.array(
        z.looseObject({ rule: z.string(), severity: z.string(), message: z.string(), path: z.string() }),
      ),
    },
    async ({ check }, options) => {
      const { findings, ...report } = toReport(await check.tree(options).run(), [], options.strict);
      return { ...report, findings: findings.toSorted((a, b) => compareText(a.severity, b.severity)) };
    },
  ),
};
