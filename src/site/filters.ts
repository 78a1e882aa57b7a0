// Definitions shared by the generated list pages and the browser script that filters them.

export const FILTERS = ['status', 'category', 'tag', 'log'] as const;

/** For each filter, the values that select a record. Its row has them as JSON in the attribute `data-found-under`. */
export type FoundUnder = Partial<Record<(typeof FILTERS)[number], string[]>>;
