import { type GitPlace, gitLines, tryGit } from './run.js';

// Files that git keeps in another encoding on disk than in the repository.

/** The `working-tree-encoding` of each of these paths that has one. */
export function declaredEncodings(at: GitPlace, paths: readonly string[]): Map<string, string> {
  const args = ['check-attr', '-z', '--stdin', 'working-tree-encoding'];
  const words = paths.length ? gitLines(at, args, `${paths.join('\0')}\0`) : [];
  const encodings = new Map<string, string>();
  for (let at = 0; at < words.length; at += 3) {
    const [path = '', , label = ''] = words.slice(at, at + 3);
    if (!/^(?:|unspecified|unset|set|utf-?8)$/i.test(label)) encodings.set(path, label);
  }
  return encodings;
}

/** Whether git, finding these bytes at `path`, would record this text. It may change the line ends. */
export function isRecordedAs(at: GitPlace, path: string, bytes: Buffer, text: string): boolean {
  const idOf = (flag: string, content: Buffer | string): string =>
    tryGit(at, ['hash-object', flag, '--stdin'], content).stdout.toString();
  const recorded = idOf(`--path=${path}`, bytes);
  return (
    recorded !== '' && [text, text.replaceAll('\r\n', '\n')].some((form) => idOf('--no-filters', form) === recorded)
  );
}
