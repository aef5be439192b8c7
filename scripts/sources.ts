// On Debian, the C++ libraries come as checksummed source packages from the machine's own mirror.
// Of Debian's patches, those that a source lists are applied: they are its security fixes.
// Elsewhere CMake downloads the same versions from their authors.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import path from 'node:path';
import pinned from '../cmake/sources.json' with { type: 'json' };
import { cache, isInstalled, outputOf, run } from './shell.ts';

const sources = Object.entries(pinned).map(([name, pin]) => {
  const patches = 'patches' in pin ? pin.patches : [];
  const version = [name, pin.sha256.slice(0, 8), ...patches].join('-');
  return { ...pin, name, patches, folder: path.join(cache, 'sources', version) };
});
type PinnedSource = (typeof sources)[number];

function debianMirror(): string | undefined {
  if (!isInstalled('apt-get')) return undefined;
  const query = ['--no-release-info', '--format', '$(REPO_URI)'];
  const repositories = outputOf('apt-get', ['indextargets', ...query]).split('\n');
  return repositories.find((uri) => uri.endsWith('/debian/'));
}

/** Runs apt on a private source list, which leaves the system's own untouched. */
function download(wanted: PinnedSource[], mirror: string, folder: string): void {
  for (const part of ['lists/partial', 'parts']) {
    fs.mkdirSync(path.join(folder, part), { recursive: true });
  }
  fs.writeFileSync(path.join(folder, 'sources.list'), `deb-src ${mirror} trixie main\n`);
  const options = [
    `Dir::Etc::SourceList=${folder}/sources.list`,
    `Dir::Etc::SourceParts=${folder}/parts`,
    `Dir::State::Lists=${folder}/lists`,
    `Dir::Cache=${folder}`,
  ].flatMap((option) => ['-o', option]);
  run('apt-get', [...options, '-qq', 'update'], folder);
  const packages = wanted.map(({ debian }) => debian);
  run('apt-get', [...options, '-qq', 'source', '--download-only', ...packages], folder);
}

function archiveOf(source: PinnedSource, part: 'orig' | 'debian', downloads: string): string {
  const isIt = (file: string): boolean =>
    file.startsWith(`${source.debian}_`) && new RegExp(`\\.${part}\\.tar\\.\\w+$`).test(file);
  return path.join(downloads, fs.readdirSync(downloads).find(isIt) ?? '');
}

function unpack(source: PinnedSource, downloads: string): void {
  const archive = archiveOf(source, 'orig', downloads);
  if (createHash('sha256').update(fs.readFileSync(archive)).digest('hex') !== source.sha256) {
    throw new Error(`${archive} does not have the checksum in cmake/sources.json.`);
  }
  const unpacked = fs.mkdtempSync(path.join(downloads, source.name));
  run('tar', ['-xf', archive, '-C', unpacked]);
  const [first = '', ...others] = fs.readdirSync(unpacked);
  const tree = others.length === 0 ? path.join(unpacked, first) : unpacked;
  for (const name of source.patches) {
    const patch = `debian/patches/${name}.patch`;
    run('tar', ['-xf', archiveOf(source, 'debian', downloads), patch], tree);
    run('patch', ['--silent', '-p1', '-i', patch], tree);
  }
  fs.renameSync(tree, source.folder);
}

/** The CMake arguments that point at the unpacked sources. */
export function sourceArguments(): string[] {
  const missing = sources.filter(({ folder }) => !fs.existsSync(folder));
  if (missing.length > 0) {
    const mirror = debianMirror();
    if (!mirror) return [];
    const downloads = path.join(cache, 'sources', 'downloads');
    download(missing, mirror, downloads);
    for (const source of missing) unpack(source, downloads);
    fs.rmSync(downloads, { recursive: true });
  }
  return sources.map((s) => `-DFETCHCONTENT_SOURCE_DIR_${s.name.toUpperCase()}=${s.folder}`);
}
