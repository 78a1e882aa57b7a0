import fc from 'fast-check';

export const soup = (pieces, separator) =>
  fc
    .array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 9 }, fc.string({ unit: 'binary', maxLength: 4 })),
      { maxLength: 80, size: 'max' },
    )
    .map((parts) => parts.join(separator));

export const piecesOf = (texts) => [...new Set(texts.flatMap((text) => text.match(/\w+|\s+|[^\w\s]+/g)))];
