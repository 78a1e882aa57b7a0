/** The labels of the fields that may hold a record's own number, and the day that it was written. */
export const OWN_NUMBER = /^(?:id|number|adr|adr id|adr number|nav order|sidebar position|weight)$/;
export const OWN_DATE = /^(?:date|created)$/;
/** In a new record, each of these is today. */
export const DAY_OF_WRITING =
  /^(?:(?:date )?(?:created|proposed|(?:last )?(?:updated|modified))(?: on| at| date)?|status date)$/;

/** The labels of the fields whose value a new record never takes from the others. */
export const FACT_OF_ONE_RECORD =
  /super|replac|relat|amend|approv|decid|decision|author|review|owner|consult|inform|contact|tag|reason|\bby$/;

/** `digits` with another number, padded as they were. */
export function digitsLike(digits: string, number: number): string {
  const padded = String(number).padStart(/^[0０]/.test(digits) ? digits.length : 1, '0');
  return /^[０-９]/.test(digits)
    ? padded.replace(/\d/g, (digit) => '０１２３４５６７８９'.charAt(Number(digit)))
    : padded;
}
