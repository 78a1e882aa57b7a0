// What the lists and their script agree on.

export const FILTERS = ['status', 'category', 'tag', 'log'] as const;

/** The values under which a record is found. A row has them as JSON in `data-found-under`. */
export type FoundUnder = Partial<Record<(typeof FILTERS)[number], string[]>>;
