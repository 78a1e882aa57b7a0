/** The start of a command that runs as from a GUI client, whose PATH has git and a shell but no Node. */
export function shortPath(box) {
  box.ok(
    'mkdir -p ../client && for tool in git sh bash env cat dirname basename sed uname tr; do ln -sf "$(command -v $tool)" ../client; done',
  );
  return `export PATH="${box.base}/client" &&`;
}
