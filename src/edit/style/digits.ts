/**
 * Formats `number` like the sample `digits`: with the same zero padding, and in full-width digits if the sample uses
 * them.
 */
export function digitsLike(digits: string, number: number): string {
  const padded = String(number).padStart(/^[0０]/.test(digits) ? digits.length : 1, '0');
  return /^[０-９]/.test(digits)
    ? padded.replace(/\d/g, (digit) => '０１２３４５６７８９'.charAt(Number(digit)))
    : padded;
}
