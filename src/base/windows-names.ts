// Finds file names that Windows forbids. Git for Windows refuses to check out a commit that contains one.

const FORBIDDEN = /[<>:"|?*\\]|[^ -\uffff]/;
const DEVICE = /^(?:con|conin\$|conout\$|prn|aux|nul|com[1-9¹²³]|lpt[\d¹²³])(?= *(?:\.|$))/i;

/** Returns the reason why Windows forbids this file or folder name, or undefined if the name is allowed. */
export function faultOnWindows(name: string): string | undefined {
  const [char] = FORBIDDEN.exec(name) ?? [];
  if (char) return char < ' ' ? 'has a control character' : `has \`${char}\``;
  if (/[. ]$/.test(name)) return `ends in a ${name.endsWith('.') ? 'dot' : 'space'}`;
  const [device] = DEVICE.exec(name) ?? [];
  return device && `is reserved for the device ${device.toUpperCase()}`;
}

/** Changes the name as little as needed to make it valid on every operating system. */
export function portableName(name: string): string {
  if (!faultOnWindows(name)) return name;
  const gap = new RegExp(`[-_ ]?(?:(?:${FORBIDDEN.source})[-_ ]?)+`, 'g');
  const joined = name.replace(gap, (run, at: number) => {
    const isAtEdge = at === 0 || /^(?:\.|$)/.test(name.slice(at + run.length));
    return isAtEdge ? '' : (/[-_ ]/.exec(run)?.[0] ?? '-');
  });
  return joined.replace(/(?<![. ])[. ]+$/, '').replace(DEVICE, '$&-decision') || 'decision';
}

/**
 * Returns a key that is equal for paths that Windows or macOS treats as one file (same but for case or normal form).
 */
export const foldedPath = (path: string): string => path.normalize().toLowerCase();
