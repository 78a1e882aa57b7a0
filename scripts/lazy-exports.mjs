/**
 * The build replaces each export of a lazily loaded module with a function that loads the module and calls it. A
 * constant or a class would silently become such a function, so this throws if `exports` has one.
 */
export function assertOnlyFunctions(file, exports) {
  const others = Object.entries(exports)
    .filter(([, value]) => typeof value !== 'function' || /^class\b/.test(String(value)))
    .map(([name]) => name);
  if (others.length)
    throw new Error(
      `${file} is loaded lazily, so it may export only functions. Move these to another file: ${others.join(', ')}`,
    );
}
