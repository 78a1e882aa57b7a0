// Opens `dist/bin.cjs`. It loads a piece with the bytecode that the build left beside it, which spares V8 the parsing.
// V8 passes over bytecode from another version of Node, and compiles the text.
function __load(id) {
  if (id[0] !== '.') return require(id);
  const filename = require('node:path').join(__dirname, id);
  const { existsSync, readFileSync } = require('node:fs');
  if (require.cache[filename]) return require.cache[filename].exports;
  if (!existsSync(`${filename}.v8`)) return require(filename);
  const source = `(function(module,require,__filename){${readFileSync(filename, 'utf8')}\n})`;
  const script = new (require('node:vm').Script)(source, { filename, cachedData: readFileSync(`${filename}.v8`) });
  const piece = { id: filename, filename, exports: {}, loaded: true, children: [] };
  require.cache[filename] = piece;
  script.runInThisContext()(piece, __load, filename);
  return piece.exports;
}
