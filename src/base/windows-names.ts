// Git for Windows refuses to check out a commit that has one of these names in it.

const FORBIDDEN = /[<>:"|?*\\]|[^ -\uffff]/;
const DEVICE = /^(?:con|conin\$|conout\$|prn|aux|nul|com[1-9¹²³]|lpt[\d¹²³])(?= *(?:\.|$))/i;

/** Why Windows cannot have a file or folder of this name, if it cannot. */
export function faultOnWindows(name: string): string | undefined {
  const [char] = FORBIDDEN.exec(name) ?? [];
  if (char) return char < ' ' ? 'has a control character' : `has \`${char}\``;
  if (/[. ]$/.test(name)) return `ends in a ${name.endsWith('.') ? 'dot' : 'space'}`;
  const [device] = DEVICE.exec(name) ?? [];
  return device && `is that of the device ${device.toUpperCase()}`;
}

/** The nearest name that every system can have. */
export function portableName(name: string): string {
  if (!faultOnWindows(name)) return name;
  const gap = new RegExp(`[-_ ]?(?:(?:${FORBIDDEN.source})[-_ ]?)+`, 'g');
  const joined = name.replace(gap, (run, at: number) => {
    const isAtEdge = at === 0 || /^(?:\.|$)/.test(name.slice(at + run.length));
    return isAtEdge ? '' : (/[-_ ]/.exec(run)?.[0] ?? '-');
  });
  return joined.replace(/(?<![. ])[. ]+$/, '').replace(DEVICE, '$&-decision') || 'decision';
}

/** The same for two paths that are one file on Windows or on macOS. */
export const foldedPath = (path: string): string => path.normalize().toLowerCase();
