export const STATUSES = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded', 'other', 'none'] as const;

export type Status = (typeof STATUSES)[number];

export function isRetired(status: Status): boolean {
  return status === 'superseded' || status === 'deprecated' || status === 'rejected';
}
