/** The statuses that a user can name when setting a record's status. */
export const NAMED_STATUSES = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded'] as const;
export const STATUSES = [...NAMED_STATUSES, 'other', 'none'] as const;

export type Status = (typeof STATUSES)[number];

export function isRetired(status: Status): boolean {
  return status === 'superseded' || status === 'deprecated' || status === 'rejected';
}
