// Opens `dist/bin.cjs`. It loads a piece with the bytecode that the build left for this very Node, which spares V8 the parsing.
// V8's own check would take the bytecode of any Node with a like version.
const __bytecode = ['bytecode', process.version, process.versions.v8, process.platform, process.arch].join('-');
const __wrap = (text) => `(function(module,require,__filename){${text}\n})`;
let __isFirstLoad = true;

/**
 * Node 22.8 and later can keep bytecode of their own. It is code, so it is kept beside the code, and only by its owner.
 * Node's default is the temporary folder, where other users can write.
 */
function __useCompileCache() {
  const [{ mkdirSync, statSync }, { enableCompileCache }] = [require('node:fs'), require('node:module')];
  const folder = `${__dirname}/compile-cache`;
  try {
    if (!enableCompileCache || statSync(__dirname).uid !== (process.getuid?.() ?? 0)) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    enableCompileCache(folder);
  } catch {
    // A read-only install does without.
  }
}

function __load(id) {
  if (id[0] !== '.') return require(id);
  const [{ existsSync, readFileSync }, { sep }] = [require('node:fs'), require('node:path')];
  const [filename, bytecode] = [__dirname + sep + id.slice(2), `${__dirname}/${__bytecode}/${id}.v8`];
  if (require.cache[filename]) return require.cache[filename].exports;
  if (__isFirstLoad && !existsSync(`${__dirname}/${__bytecode}`)) __useCompileCache();
  __isFirstLoad = false;
  if (!existsSync(bytecode)) return require(filename);
  const options = { filename, cachedData: readFileSync(bytecode) };
  const script = new (require('node:vm').Script)(__wrap(readFileSync(filename, 'utf8')), options);
  const piece = { id: filename, filename, exports: {}, loaded: true, children: [] };
  require.cache[filename] = piece;
  script.runInThisContext()(piece, __load, filename);
  return piece.exports;
}

module.exports = { __bytecode, __wrap };
