import { expect, it } from 'vitest';
import { hostAndPath } from '../src/base/addresses.js';

it.each([
  'https://git.example.com/Acme/shop',
  'https://git.example.com/Acme/shop.git/',
  'https://token@git.example.com/Acme/shop.git',
  'https://me:p@ss@git.example.com:8443/Acme/shop.git',
  'https://git.example.com/Acme/shop.git?token=a@b.example/c',
  'https://git.example.com/Acme/shop#token',
  'https://git.example.com/Acme/shop.git;session=1',
  'git+ssh://git@git.example.com:22/Acme/shop.git',
  'git@git.example.com:Acme/shop.git',
  'me:pass@git.example.com:/Acme/shop.git?token',
  'gcrypt::https://me:pass@git.example.com/Acme/shop.git',
])('keeps the host and the path of %s', (address) => expect(hostAndPath(address)).toBe('git.example.com/Acme/shop'));

it.each([
  '../shop.git',
  '/srv/git/shop.git',
  'C:/git/shop',
  'file:///srv/git/shop.git',
  'ext::ssh -i key host %S shop',
  'https://me:pa/ss@git.example.com/Acme/shop.git',
  'https://me:12/34@git.example.com/Acme/shop.git',
  'https://me:pa#ss@git.example.com/Acme/shop.git',
])('keeps nothing of %s', (address) => expect(hostAndPath(address)).toBeUndefined());
