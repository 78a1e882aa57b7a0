import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { differOnlyInAscii, encodeAs } from '../../src/base/codecs.js';
import { afterEdit, EDITS } from '../support/editing.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const inEncoding = (text, label) => encodeAs(text, label, undefined);
const DASHED = nygard(5, { title: 'Queues — one each' });

describe('an edit to a file in an unknown encoding', () => {
  it.each([
    ['gbk', '团队必须做出选择'],
    ['shift_jis', 'ソフトの表示とポート'],
    ['iso-2022-jp', 'ソフトの表示とポート'],
    ['euc-kr', '팀은 선택해야 한다'],
    ['windows-1251', 'Очередь писем'],
  ])('writes only ASCII into %s, and copies none of its letters', (label, words) => {
    const written = (status) => inEncoding(nygard(2, { title: words, context: words, status }), label);
    const box = repository({ ...cleanLog(), [pathOf(2)]: written('Accepted'), [pathOf(5)]: DASHED });
    box.ok('adr-guard index --write && adr-guard supersede 2 --by 5');
    const link = '[ADR-0005](0005-compress-thumbnails-as-avif.md)';
    expect(readFileSync(join(box.root, pathOf(2)))).toEqual(written(`Superseded by ${link}`));
    expect((box.read('docs/adr/README.md') + box.read(pathOf(5))).match(/[^\n -~—]/g)).toBeNull();
  });

  it('names a successor by its id alone where its path is not ASCII', () => {
    const old = inEncoding(nygard(2, { context: 'Größe' }), 'windows-1252');
    const box = repository({ ...cleanLog(), [pathOf(2)]: old, 'docs/adr/0006-café.md': nygard(6) });
    box.ok('adr-guard supersede 2 --by 6');
    expect(box.read(pathOf(2))).toContain('\nSuperseded by ADR-0006\n');
  });

  it.each([
    ['has a status that was not read', 'gbk', '# 2. Poll\n\n## 状态\n\n已接受\n'],
    ['would lose a word that was not read', 'windows-1251', nygard(2, { status: 'Принято' })],
    ['has a status in shifted letters', 'iso-2022-jp', nygard(2, { status: '承認済み' })],
    ['needs an accent', 'windows-1252', '# 2. Poll\n\n## Statut\n\nAcceptée\n\n## Décision\n\nOui.\n'],
  ])('is refused where it %s', (_, label, text) => {
    const box = repository({ ...cleanLog(), [pathOf(2)]: inEncoding(text, label) });
    expect(box.fails('adr-guard status 2 deprecated', 2)).toMatch(/0002.* is not Unicode[\s\S]*save it as UTF-8/);
    expect(box.ok('git status --porcelain')).toBe('');
  });

  it.each(['gbk', 'iso-2022-jp'])('leaves an index page in %s that would need more than ASCII', (label) => {
    const box = repository();
    box.ok('adr-guard index --write');
    const page = inEncoding(`${box.read('docs/adr/README.md')}\n表示\n`, label);
    box.write({ 'docs/adr/README.md': page, [pathOf(5)]: DASHED });
    expect(box.fails('adr-guard index --write', 2)).toContain('is not Unicode');
  });

  it.each([
    ['\x83\x7c | a', '\x83 x\x7c | a', false],
    ['\x83\x5c', '\x83', false],
    ['\x1b$B%]!<\x1b(B 3', '\x1b$B%]!<\x1b(B 6', true],
    ['\x1b$B%3\x1b(B', '\x1b$B%6\x1b(B', false],
    ['\x81\x30\x81\x33', '\x81\x30\x81\x36', false],
    ['\xd2\xd1', '\xf2\xd1', false],
    ['\xbc\xfbADR-3', '\xbc\xfbADR-6', true],
    ['ADR\xa03', 'ADR\xa06', true],
    ['\xe9 a\n\xe8 b', '\xe8 b\n\xe9 c', true],
  ])('%j to %j keeps every character whole: %s', (before, after, expected) => {
    expect(differOnlyInAscii(Buffer.from(before, 'latin1'), Buffer.from(after, 'latin1'))).toBe(expected);
  });
});

describe('a new record', () => {
  it('is not made from a template that is not Unicode', async () => {
    const files = { ...cleanLog(), 'docs/adr/template.md': inEncoding('# Title\n\n## Контекст\n', 'windows-1251') };
    await expect(afterEdit(files, EDITS.new('Use queues'))).rejects.toThrow('template.md is not Unicode');
  });

  it('copies no guessed letters from the fields and titles of its neighbours', async () => {
    const written = (text) =>
      inEncoding(text.replace(/^# (\d)\. (.*)/, '# ADR-$1 – $2\n\nTeam: Почта'), 'windows-1251');
    const log = Object.fromEntries(Object.entries(cleanLog()).map(([path, text]) => [path, written(text)]));
    const { files } = await afterEdit(log, EDITS.new('Use queues'));
    expect(files['docs/adr/0006-use-queues.md']).toMatch(/^[\n -~]+$/);
  });
});
